extends "motion.gd"
# setting: physics/3d/run_on_separate_thread = true
## The same, with physics on its own thread.
