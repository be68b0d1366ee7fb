//! What long-running work runs under: limits, cancellation, progress, file access and tuning parameters.

mod allocator;
mod config;
mod control;
mod deadline;
mod file_loader;
mod limits;
mod progress;
mod system_memory;

pub use allocator::CountingAllocator;
pub use config::EngineConfig;
pub use control::Control;
pub use file_loader::{FileLoader, FileSystemLoader, MemoryLoader, read_stream};
pub use limits::Stop;
pub use progress::Progress;
