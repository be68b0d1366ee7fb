//! Euclid's algorithm, which finds the pitch of a lattice from the positions of its walls.

pub fn compute_gcd(left: usize, right: usize) -> usize {
    if right == 0 { left } else { compute_gcd(right, left % right) }
}
