extends "pieces.gd"
# setting: physics/3d/run_on_separate_thread = true
## The same saves, with physics on its own thread.
