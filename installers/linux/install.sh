#!/bin/sh
# Installs Discriminant Playground for this user, or with --remove takes it away again.
set -eu

name=discriminant-playground
here=$(cd "$(dirname "$0")" && pwd -P)
folder=$HOME/.local/lib/$name
command=$HOME/.local/bin/playground
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/$name.desktop
file_type=$data/mime/packages/$name.xml
icon=$data/icons/hicolor/scalable/apps/$name.svg

# By name, because the user may have saved work of their own in that folder.
remove_program() {
    for part in _internal desktop playground $name install.sh THIRD-PARTY-NOTICES.txt; do
        rm -rf "${folder:?}/$part"
    done
}

case ${1:-} in
"")
    mkdir -p "$folder" "${command%/*}" "${entry%/*}" "${file_type%/*}" "${icon%/*}"
    if [ "$here" != "$(cd "$folder" && pwd -P)" ]; then
        remove_program
        cp -a "$here/." "$folder"
    fi
    [ -e "$command" ] || ln -sf "$folder/playground" "$command"
    cp "$here/desktop/$name.xml" "$file_type"
    cp "$here/desktop/$name.svg" "$icon"
    cp "$here/desktop/$name.desktop" "$entry"
    printf 'Exec="%s" %%f\n' "$folder/$name" >>"$entry"
    echo "Installed in $folder. It is in your applications menu."
    ;;
--remove)
    [ "$(readlink "$command")" != "$folder/playground" ] || rm "$command"
    rm -f "$entry" "$file_type" "$icon"
    remove_program
    rmdir "$folder" 2>/dev/null || true
    echo "Removed. Your files, settings and autosaves stay."
    ;;
*)
    echo "usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# Not every desktop has these.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
