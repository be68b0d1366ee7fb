//! The amount of memory that the operating system allows the process.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The minimum of the machine's memory, the cgroup limits and the rlimits; `None` if none is known.
pub fn read_memory_capacity() -> Option<u64> {
    let physical_limits = System::new().map(read_physical_limits).unwrap_or_default();
    physical_limits.into_iter().chain(read_rlimits()).flatten().filter(|&bytes| bytes > 0).min()
}

/// The machine's memory, the limit of the root cgroup, and that of the process's own cgroup.
fn read_physical_limits(mut system: System) -> [Option<u64>; 3] {
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return [None; 3];
    }
    let process_cgroup = sysinfo::get_current_pid().ok().and_then(|pid| {
        let refresh_kind = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, refresh_kind);
        system.process(pid)?.cgroup_limits()
    });
    [
        Some(system.total_memory()),
        system.cgroup_limits().map(|cgroup| cgroup.total_memory),
        process_cgroup.map(|cgroup| cgroup.total_memory),
    ]
}

/// The soft limits on the address space and on the data segment.
fn read_rlimits() -> [Option<u64>; 2] {
    cfg_select! {
        target_os = "linux" => {
            use rustix::process::{Resource, getrlimit};
            [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
        }
        _ => [None; 2],
    }
}
