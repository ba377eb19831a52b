//! Runs the suites in `fixtures/network`. Each is a host that steers two more Godot processes, in
//! lockstep, while the three play over ENet on 127.0.0.1.

use anyhow::Result;
use pintle_tests::{Engine, Running, TIMEOUT, project, suite_command, verdict};

const FOLDER: &str = "res://tests/fixtures/network";

fn play(suite: &str) -> Result<()> {
    for engine in Engine::ALL {
        let project = project(engine)?;
        let mut host = suite_command(&project, &format!("{FOLDER}/{suite}.gd"));
        host.envs(std::env::var_os("PINTLE_TEST").map(|filter| ("PINTLE_TEST", filter)));
        let mut host = Running::start(&mut host)?;
        let port = host.wait_for_line("[control port]", TIMEOUT)?;
        let start_guest = || {
            let script = format!("{FOLDER}/guest.gd");
            let arguments = ["--fixed-fps", "60", "--script", &script, "--", &port];
            Running::start(project.godot().args(arguments))
        };
        let guests = [start_guest()?, start_guest()?];
        let log = host.finish(TIMEOUT)?;
        print!("{}", log.text);
        verdict(&log).map_err(|error| error.context(engine.name()))?;
        for guest in guests {
            guest.finish(TIMEOUT)?.ensure_success()?;
        }
    }
    Ok(())
}

#[test]
fn a_replica_follows_its_ship() -> Result<()> {
    play("replicas")
}

#[test]
fn only_the_authority_changes_a_ship_and_it_can_be_handed_over() -> Result<()> {
    play("authority")
}

#[test]
fn the_dogfight_demo_is_hosted_joined_and_won_by_keys() -> Result<()> {
    play("dogfight")
}

#[test]
fn a_replica_is_a_body_of_its_true_mass() -> Result<()> {
    play("bodies")
}

#[test]
fn ships_reach_the_peers_that_may_see_them_on_any_transport() -> Result<()> {
    play("sessions")
}

#[test]
fn pieces_arrive() -> Result<()> {
    play("pieces")
}

#[test]
fn pieces_outlive_their_ships_for_late_joiners() -> Result<()> {
    play("strays")
}

#[test]
fn a_pilot_predicts_a_servers_ship_over_a_poor_line() -> Result<()> {
    play("prediction")
}

#[test]
fn pilots_fight_come_and_go_and_control_only_their_inputs() -> Result<()> {
    play("pilots")
}

#[test]
fn spread_ammunition_and_missiles_are_alike_on_every_peer() -> Result<()> {
    play("guns")
}

#[test]
fn stages_and_docking_arrive() -> Result<()> {
    play("joining")
}
