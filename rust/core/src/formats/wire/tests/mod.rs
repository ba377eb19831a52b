mod layout;
mod soundness;

use super::*;
