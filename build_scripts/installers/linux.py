"""The .deb and the portable archive."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

from app.operations import system_libraries
from build_scripts.environment import ROOT
from build_scripts.installers.build import HERE, PROJECT, VERSION, Build, emptied, run


def deb(build: Build) -> Path:
    tree = emptied(build.folder / "deb")
    shutil.copytree(build.frozen, tree / "opt/antiqua", symlinks=True, copy_function=os.link)
    files = {
        "usr/share/applications/antiqua.desktop": HERE / "antiqua.desktop",
        "usr/share/mime/packages/antiqua.xml": HERE / "antiqua-mime.xml",
        "usr/share/icons/hicolor/scalable/apps/antiqua.svg": ROOT / "resources/icon.svg",
        f"usr/share/doc/{build.edition}/copyright": build.extras / "LICENCES.txt",
    }
    for name, origin in files.items():
        (tree / name).parent.mkdir(parents=True)
        shutil.copyfile(origin, tree / name)
    for folder in ("usr/bin", "etc/antiqua", "DEBIAN"):
        (tree / folder).mkdir(parents=True)
    (tree / "usr/bin/antiqua").symlink_to("/opt/antiqua/antiqua")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    libraries = [*system_libraries.FOR_QT.values(), *system_libraries.FOR_X11.values(), "fontconfig-config"]
    other_edition = "antiqua" if build.is_full else "antiqua-full"
    size = sum(path.lstat().st_size for path in tree.rglob("*")) // 1024
    (tree / "DEBIAN/control").write_text(f"""Package: {build.edition}
Version: {VERSION}
Architecture: {architecture}
Maintainer: The Antiqua contributors
Installed-Size: {size}
Depends: libc6 (>= {platform.libc_ver()[1]}), {", ".join(libraries)}
Conflicts: {other_edition}
Replaces: {other_edition}
Section: text
Priority: optional
Description: Editor for embedded languages and dictionary structure in TEI
 {PROJECT["description"]}.
""")
    run("chmod", "-R", "u+w,go=rX", tree)
    result = build.result(f"_{VERSION}_{architecture}.deb")
    # The encoder's weights hardly compress, and xz would take very long over them.
    compression = ["-Zgzip", "-z1"] if build.is_full else ["-Zxz"]
    run("dpkg-deb", "--root-owner-group", *compression, "--build", tree, result)
    return result


def portable(build: Build) -> Path:
    result = build.result(f"-{VERSION}-linux-{platform.machine()}.tar.gz")
    run("tar", "--owner=0", "--group=0", "-czf", result, "-C", build.frozen.parent, build.frozen.name)
    return result
