extends "flights.gd"
# setting: physics/3d/run_on_separate_thread = true
## The same flights, with physics on its own thread.
