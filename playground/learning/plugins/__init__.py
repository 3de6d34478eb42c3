"""The classifiers and kernels of a user's own file, offered beside the built-in ones."""
