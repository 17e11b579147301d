//! Counts that outlast a process: checkpoints, shards and their results. `docs/scaling.md` defines
//! the formats, which every later release must go on reading.

mod checkpoint;
mod digest;
mod envelope;
mod paths;
mod shard_result;
mod split;

pub use checkpoint::Checkpoint;
pub use envelope::StoreError;
pub use shard_result::{MergeError, ShardResult};
