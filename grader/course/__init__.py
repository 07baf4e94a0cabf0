"""A class's work in, its grades out.

Files are read by `unpack`, sorted into uploads by `layouts`, given to students by `matching` and to
exercises by `selection`; `intake` joins those steps. `judging` adds results, `policy` turns them
into grades, and `output` writes the folder.
"""
