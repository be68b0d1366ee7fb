//! The transition monoid of the `pass` automaton. An element summarizes a path fragment: it maps the number
//! of stages passed before the fragment to the number passed after it, for each direction of traversal.

use hashbrown::HashMap;

use crate::grid::{Cell, CellSet};

pub type Element = u16;

/// The element of a fragment that has no cell of any stage.
pub const IDENTITY: Element = 0;

/// The multiplication table is quadratic in this.
const MAX_ELEMENT_COUNT: usize = 2048;

/// A partial function on the number of stages passed.
type StageMap = Vec<Option<u8>>;

pub struct StageMonoid {
    /// Indexed by the left factor times the number of elements, plus the right factor.
    products: Vec<Element>,
    reverses: Vec<Element>,
    /// For each element, whether a solution can contain a fragment with it.
    is_feasible: Vec<bool>,
    /// For each element, whether a complete path or loop with it passes every stage.
    is_accepting: Vec<bool>,
    /// Maps the final stage number to 0: it precedes the first cell, and in a loop follows the last.
    pub start: Element,
    /// Follows the last cell of a path.
    pub goal: Element,
    /// The element of each of the cells given to [`StageMonoid::new`].
    pub cell_elements: Vec<Element>,
}

/// Numbers the pairs of a forward and a backward map in order of insertion.
#[derive(Default)]
struct ElementInterner {
    maps: Vec<[StageMap; 2]>,
    elements: HashMap<[StageMap; 2], Element>,
}

impl ElementInterner {
    /// Returns `None` beyond [`MAX_ELEMENT_COUNT`].
    fn intern_maps(&mut self, maps: [StageMap; 2]) -> Option<Element> {
        let element = *self.elements.entry(maps).or_insert_with_key(|maps| {
            self.maps.push(maps.clone());
            self.maps.len() as Element - 1
        });
        (self.maps.len() <= MAX_ELEMENT_COUNT).then_some(element)
    }
}

fn compose_maps(first: &StageMap, second: &StageMap) -> StageMap {
    first.iter().map(|&stage| second[usize::from(stage?)]).collect()
}

impl StageMonoid {
    /// Returns `None` if there are too many stages or elements.
    pub fn new(stages: &[CellSet], cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let stage_count = u8::try_from(stages.len()).ok()?;
        let build_map = |map: &dyn Fn(u8) -> Option<u8>| (0..=stage_count).map(map).collect::<StageMap>();
        let mut interner = ElementInterner::default();
        interner.intern_maps([build_map(&Some), build_map(&Some)])?;
        let mut intern_terminal = |next_stage: u8| {
            let forward = build_map(&|stage| (stage == stage_count).then_some(next_stage));
            interner.intern_maps([build_map(&|_| None), forward.clone()])?;
            interner.intern_maps([forward, build_map(&|_| None)])
        };
        let (start, goal) = (intern_terminal(0)?, intern_terminal(stage_count)?);
        let single_cells: Vec<_> = stages.iter().map(CellSet::get_single_cell).collect();
        let intern_cell = |cell| {
            // A cell is visited once, so the only cell of a stage must be visited at that stage.
            let required_stage = single_cells.iter().position(|&single_cell| single_cell == Some(cell));
            let map = build_map(&|stage| {
                let index = usize::from(stage);
                let is_passed = stages.get(index).is_some_and(|cells| cells.contains(cell));
                required_stage.is_none_or(|required| required == index).then(|| stage + u8::from(is_passed))
            });
            interner.intern_maps([map.clone(), map])
        };
        let cell_elements = cells.map(intern_cell).collect::<Option<_>>()?;

        // A breadth-first search of the right Cayley graph, which factors each new element.
        let generator_count = interner.maps.len();
        let mut factors: Vec<_> = (0..generator_count).map(|generator| (0, generator)).collect();
        let (mut successors, mut element) = (Vec::new(), 0);
        while element < interner.maps.len() {
            for generator in 0..generator_count {
                let (left, right) = (&interner.maps[element], &interner.maps[generator]);
                let product = [compose_maps(&left[0], &right[0]), compose_maps(&right[1], &left[1])];
                successors.push(interner.intern_maps(product)?);
                factors.resize(interner.maps.len(), (element, generator));
            }
            element += 1;
        }
        let mut products: Vec<Element> = Vec::with_capacity(factors.len().pow(2));
        for left in 0..factors.len() {
            products.push(left as Element);
            for &(prefix, generator) in &factors[1..] {
                let partial_product = usize::from(products[left * factors.len() + prefix]);
                products.push(successors[partial_product * generator_count + generator]);
            }
        }
        let has_fixed_point =
            |map: &StageMap| (0..=stage_count).any(|stage| map[usize::from(stage)] == Some(stage));
        let maps = &interner.maps;
        Some(Self {
            products,
            reverses: maps
                .iter()
                .map(|[forward, backward]| interner.elements[&[backward.clone(), forward.clone()]])
                .collect(),
            is_feasible: maps.iter().map(|pair| pair.iter().flatten().any(Option::is_some)).collect(),
            is_accepting: maps.iter().map(|pair| pair.iter().any(has_fixed_point)).collect(),
            start,
            goal,
            cell_elements,
        })
    }

    pub fn count_elements(&self) -> usize {
        self.reverses.len()
    }

    #[inline(always)]
    pub fn multiply_elements(&self, left: Element, right: Element) -> Element {
        self.products[usize::from(left) * self.count_elements() + usize::from(right)]
    }

    #[inline(always)]
    pub fn reverse_element(&self, element: Element) -> Element {
        self.reverses[usize::from(element)]
    }

    #[inline(always)]
    pub fn is_viable(&self, element: Element, is_complete: bool) -> bool {
        (if is_complete { &self.is_accepting } else { &self.is_feasible })[usize::from(element)]
    }
}
