"""Build the installers: python3 -m build_scripts.installers --help"""
