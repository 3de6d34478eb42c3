"""What the user has made, as immutable values, and the files it is kept in."""
