//! A `Listing` adapter that copies the first paths as they are printed.

use std::sync::mpsc::{Receiver, Sender, channel};

use gridwalk::{Answer, Fault, Listing, Path};

struct RecordingListing {
    listing: Box<dyn Listing>,
    remaining_count: usize,
    sender: Sender<Path>,
}

/// Wraps `listing`. The receiver gets a copy of each of its first `max_path_count` paths.
pub fn record_listing(
    listing: Box<dyn Listing>,
    max_path_count: usize,
) -> (Box<dyn Listing>, Receiver<Path>) {
    let (sender, receiver) = channel();
    (Box::new(RecordingListing { listing, remaining_count: max_path_count, sender }), receiver)
}

impl Listing for RecordingListing {
    fn next_path(&mut self) -> Option<&Path> {
        let path = self.listing.next_path()?;
        if self.remaining_count > 0 {
            self.remaining_count -= 1;
            self.sender.send(path.clone()).ok();
        }
        Some(path)
    }

    fn finish(self: Box<Self>) -> Result<Answer, Fault> {
        self.listing.finish()
    }
}
