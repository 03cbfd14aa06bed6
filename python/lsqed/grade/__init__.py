"""Marks a folder of submissions: python -m lsqed.grade FOLDER."""
