"""A class's work in, its grades out.

`intake` reads the download and gives each file to a student of the `roster`. `judging` adds the
results, `policy` turns them into grades, and `export` writes the output folder.
"""
