//! An array of integer ids with an adaptive item size.

/// Takes one byte per item until an id exceeds 255, and then four.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CompactIds {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl CompactIds {
    pub fn with_capacity(capacity: usize) -> Self {
        Self::Narrow(Vec::with_capacity(capacity))
    }

    /// The size of an item in bytes, if `id` is the maximum.
    pub fn get_item_size(id: u32) -> usize {
        if u8::try_from(id).is_ok() { size_of::<u8>() } else { size_of::<u32>() }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(ids) => ids.len(),
            Self::Wide(ids) => ids.len(),
        }
    }

    #[inline]
    pub fn get(&self, index: u32) -> u32 {
        match self {
            Self::Narrow(ids) => ids[index as usize].into(),
            Self::Wide(ids) => ids[index as usize],
        }
    }

    #[inline]
    pub fn push(&mut self, id: u32) {
        match (&mut *self, u8::try_from(id)) {
            (Self::Narrow(ids), Ok(byte)) => ids.push(byte),
            (Self::Narrow(ids), Err(_)) => {
                let mut wide = Vec::with_capacity(ids.capacity());
                wide.extend(ids.iter().map(|&byte| u32::from(byte)).chain([id]));
                *self = Self::Wide(wide);
            }
            (Self::Wide(ids), _) => ids.push(id),
        }
    }
}
