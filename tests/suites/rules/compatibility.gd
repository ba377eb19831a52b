extends Suite
# engine: jolt
## Users' scripts and scenes rely on every line of `fixtures/api.txt`, so none may go or change.

const Api = preload("res://tests/support/api.gd")

var recorded = FileAccess.get_file_as_string("res://tests/fixtures/api.txt").split("\n", false)


func test_nothing_released_has_gone_or_changed():
	var listing = Api.listing()
	check_above(recorded.size(), 0, "lines recorded")
	for line in recorded:
		check(line in listing, "no longer true: " + line)


func test_everything_public_is_recorded():
	for line in Api.listing():
		check(line in recorded, "run `cargo xtask api` to record: " + line)
