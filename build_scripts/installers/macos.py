"""The macOS app, on a disk image."""

from pathlib import Path

from build_scripts.installers.build import VERSION, Build, emptied, run


def disk_image(build: Build) -> Path:
    content = emptied(build.folder / "image")
    run("ditto", build.frozen.with_name("Antiqua.app"), content / "Antiqua.app")
    (content / "Applications").symlink_to("/Applications")
    result = build.result(f"-{VERSION}-macos.dmg")
    run("hdiutil", "create", "-ov", "-volname", "Antiqua", "-format", "UDZO", "-srcfolder", content, result)
    return result
