//! Hard searches beside OR-Tools CP-SAT, in wall-clock time with every core.
//!
//! The instances are generated from `GRIDWALK_SEED`. Specs in the directory `GRIDWALK_HARD` join them.

use std::fs;
use std::time::Duration;

use crate::instances::{Instance, Kind};
use crate::python::Peer;
use crate::{process, table};

const PEER: &str = "CP-SAT";
const TARGET_SPEEDUP: f64 = 10.0;
/// A run that is stopped counts as this long.
const TIMEOUT: Duration = Duration::from_secs(20);

pub fn run_group() {
    let peer = Peer::find_or_install("ortools", "cp_sat_peer.py");
    let instances = create_instances();
    for kind in [Kind::Longest, Kind::Zip, Kind::Hidato] {
        let times: Vec<_> = instances
            .iter()
            .filter(|instance| instance.kind == kind)
            .map(|instance| compare_with_peer(&peer, instance))
            .collect();
        let mean = |side: usize| {
            let logarithms = times.iter().map(|pair| pair[side].as_secs_f64().ln());
            Duration::from_secs_f64((logarithms.sum::<f64>() / times.len() as f64).exp())
        };
        let work = format!("{}, geometric mean of {}", kind.get_name(), times.len());
        table::print_speedup_row(&work, mean(0), (PEER, mean(1)), TARGET_SPEEDUP);
    }
}

fn create_instances() -> Vec<Instance> {
    let first_seed =
        std::env::var("GRIDWALK_SEED").map_or(1, |seed| seed.parse().expect("the seed is a number"));
    let mut seeds = 100 * first_seed..;
    let mut seed = || seeds.next().expect("the range has no end");
    let mut instances = Vec::new();
    for side in [14, 17, 20, 25, 30] {
        instances.extend([10, 20, 30].map(|walls| Instance::generate_longest(side, walls, seed())));
    }
    for side in [6, 8, 10, 12] {
        instances.extend([1, 2, 3].map(|each| Instance::generate_tour(Kind::Zip, side, each * side, seed())));
    }
    for side in [8, 10, 12, 14] {
        instances.extend(
            [5, 4, 3].map(|nth| Instance::generate_tour(Kind::Hidato, side, side * side / nth, seed())),
        );
    }
    if let Some(directory) = std::env::var_os("GRIDWALK_HARD") {
        let files = fs::read_dir(directory).expect("the directory of specs can be read");
        instances.extend(files.flatten().filter_map(|file| Instance::read_spec(&file.path())));
    }
    instances
}

/// Our time as a whole process, and the peer's for solving alone. It has a row if we are slower.
fn compare_with_peer(peer: &Peer, instance: &Instance) -> [Duration; 2] {
    let seconds = TIMEOUT.as_secs().to_string();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let ours = process::measure_process(
        process::create_command(&instance.format_spec(), cores).args(["--timeout", &seconds]),
    );
    let peer_result = peer.run_script(&[instance.kind.get_name().into(), seconds], &instance.rows);
    let work = format!("{}, {}", instance.kind.get_name(), instance.name);
    if let (Some(ours), Some(answer)) = (&ours, peer_result.record["answer"].as_str()) {
        assert_eq!(ours.get_answer(), answer, "{work}: the answers differ");
    }
    let times = [ours.map_or(TIMEOUT, |ours| ours.wall), peer_result.get_reported_time().min(TIMEOUT)];
    eprintln!("{work}: {:.1?} against {:.1?}", times[0], times[1]);
    if times[0] >= times[1] {
        table::print_speedup_row(&work, times[0], (PEER, times[1]), 1.0);
    }
    times
}
