//! What one tank knows. Bots' senses, the HUD and each guest's frames all ask here.

mod disclosure;
mod margin;
mod observation;
pub use disclosure::Disclosure;
pub use margin::{CHASE_DISTANCE, CHASE_HEIGHT};
pub use observation::Observation;
