//! Points and vectors in the plane. `x` increases to the right and `y` downwards.

use std::ops::{Add, Mul, Sub};

/// A position, or a displacement between two positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn get_dot_product(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn get_length(self) -> f32 {
        self.get_dot_product(self).sqrt()
    }

    /// The unit vector in the same direction; the zero vector stays zero.
    pub fn to_unit_vector(self) -> Self {
        self * self.get_length().max(f32::EPSILON).recip()
    }

    /// The vector rotated 90 degrees counterclockwise.
    pub fn get_perpendicular(self) -> Self {
        Self::new(self.y, -self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
