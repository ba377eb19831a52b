extends Suite
## Reading files, and what a game is told about bad ones.

const FLAT = "res://tests/fixtures/templates/flat_v1.xml"

var template = ShipTemplate.new()


func test_a_players_file_loads_as_windows_saves_it():
	var text = FileAccess.get_file_as_string(FLAT).replace("\n", "\r\n")
	_write("user://Möwe.xml", PackedByteArray([0xEF, 0xBB, 0xBF]) + text.to_utf8_buffer())
	check_eq(template.load_file("user://Möwe.xml"), OK)
	check_eq(template.get_warnings(), PackedStringArray())
	check_eq(_built_name(), "Möwe")


func test_an_error_has_a_line_and_a_cause_and_keeps_the_last_ship():
	check_eq(template.parse("<BigShip name='First'/>"), OK)
	check_eq(template.parse("<BigShip name='Second'\n\nmass='1,5'/>"), ERR_PARSE_ERROR)
	check_eq(template.get_error_line(), 3)
	check(template.get_error_message().begins_with('mass="1,5" is not a number'))
	check_eq(template.get_warnings(), PackedStringArray())
	check_eq(_built_name(), "First")

	check_eq(template.load_file(FLAT), OK)
	check_eq([template.get_error_line(), template.get_error_message()], [0, ""])


func test_a_warning_has_its_line():
	var text = FileAccess.get_file_as_string(FLAT).replace("<Engine />", "<Motor />")
	var line = text.count("\n", 0, text.find("<Motor")) + 1
	check_eq(template.parse(text), OK)
	var expected = "line %d: unknown element <Motor> in <engines> is ignored" % line
	check_eq(template.get_warnings(), PackedStringArray([expected]))


func test_a_missing_file_is_named():
	check_eq(template.load_file("user://absent.xml"), ERR_FILE_NOT_FOUND)
	check(template.get_error_message().contains('"user://absent.xml"'))
	for path in ["", "user://", "res://tests"]:
		check(template.load_file(path) != OK, path)


func test_files_that_are_not_templates_are_refused():
	var huge = PackedByteArray()
	huge.resize(4 * 1024 * 1024 + 1)
	var causes = {
		"4 MB": huge,
		"empty": PackedByteArray(),
		"UTF-8": PackedByteArray([0xFF, 0xFE]) + "<BigShip/>".to_utf16_buffer(),
		"too deeply": "<attached>".repeat(300000).to_utf8_buffer(),
		"newer": "<BigShip version='3'/>".to_utf8_buffer(),
	}
	for cause in causes:
		_write("user://bad.xml", causes[cause])
		check_eq(template.load_file("user://bad.xml"), ERR_PARSE_ERROR, cause)
		check(template.get_error_message().contains(cause), template.get_error_message())


func test_there_is_no_ship_before_a_template_is_read():
	expect_error("has no ship to build")
	check(not template.can_instantiate())
	check_eq(template.instantiate(), null)


func _built_name():
	var ship = template.instantiate()
	var ship_name = ship.name
	ship.free()
	return ship_name


func _write(path, bytes):
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
