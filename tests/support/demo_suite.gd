extends Suite
## For suites that play a demo scene through its keys.


## Starts a scene as the menu does, and returns it.
func open(path):
	get_tree().change_scene_to_file(path)
	await ticks(3)
	while get_tree().current_scene == null:
		await ticks(1)
	return get_tree().current_scene


func tap(key):
	press(key)
	await ticks(2)
	release(key)
	await ticks(2)


func hold(key, is_down):
	if is_down:
		press(key)
	else:
		release(key)


## Holds one of two opposed keys, or neither while `amount` is within `slack` of zero.
func steer(amount, slack, positive, negative):
	hold(positive, amount > slack)
	hold(negative, amount < -slack)


## Returns a list that grows by a line whenever one of the bodies touches something.
func watch_contacts(bodies):
	var contacts = []
	for body in bodies:
		body.contact_monitor = true
		body.max_contacts_reported = 4
		body.body_entered.connect(
			func(other): contacts.append("%s on %s at %s" % [body.name, other.name, body.position])
		)
	return contacts
