//! An amount of US dollars, exact to the cent.

use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

#[derive(Clone, Copy, Deserialize, utoipa::ToSchema)]
#[serde(try_from = "f64")]
#[schema(value_type = f64)]
pub(crate) struct Price(f64);

impl TryFrom<f64> for Price {
    type Error = &'static str;

    fn try_from(dollars: f64) -> Result<Self, Self::Error> {
        let is_exact = dollars >= 0.0 && dollars.is_finite() && (dollars * 100.0).round() / 100.0 == dollars;
        is_exact.then_some(Self(dollars.abs())).ok_or("a price is in dollars and cents, such as 399 or 399.95")
    }
}

impl Serialize for Price {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_u64(self.0 as u64) } else { serializer.serialize_f64(self.0) }
    }
}

impl fmt::Display for Price {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "${:.*}", if self.0.fract() == 0.0 { 0 } else { 2 }, self.0)
    }
}
