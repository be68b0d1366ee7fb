//! A persistent singly linked list. Clones share their nodes, so a query copies its settings in O(1).

use std::fmt;
use std::sync::Arc;

pub struct PersistentList<T> {
    head: Option<Arc<Node<T>>>,
    len: usize,
}

struct Node<T> {
    item: T,
    next: Option<Arc<Node<T>>>,
}

impl<T> PersistentList<T> {
    pub fn push(&mut self, item: T) {
        self.head = Some(Arc::new(Node { item, next: self.head.take() }));
        self.len += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether both lists have the same head node.
    pub fn ptr_eq(&self, other: &Self) -> bool {
        self.len == other.len && self.list_items_since(other).is_some()
    }

    /// The items in insertion order.
    pub fn list_items(&self) -> Vec<&T> {
        self.list_last_items(self.len)
    }

    /// The items pushed since `ancestor`, in insertion order; `None` if this list does not extend it.
    pub fn list_items_since(&self, ancestor: &Self) -> Option<Vec<&T>> {
        let added_count = self.len.checked_sub(ancestor.len)?;
        let shared_head = self.iterate_nodes().nth(added_count).map(Arc::as_ptr);
        (shared_head == ancestor.head.as_ref().map(Arc::as_ptr)).then(|| self.list_last_items(added_count))
    }

    fn list_last_items(&self, count: usize) -> Vec<&T> {
        let mut items: Vec<&T> = self.iterate_nodes().take(count).map(|node| &node.item).collect();
        items.reverse();
        items
    }

    fn iterate_nodes(&self) -> impl Iterator<Item = &Arc<Node<T>>> {
        std::iter::successors(self.head.as_ref(), |node| node.next.as_ref())
    }
}

impl<T: Clone> PersistentList<T> {
    pub fn retain(&mut self, predicate: impl Fn(&T) -> bool) {
        let mut retained = Self::default();
        for item in self.list_items().into_iter().filter(|item| predicate(item)) {
            retained.push(item.clone());
        }
        *self = retained;
    }
}

impl<T> Default for PersistentList<T> {
    fn default() -> Self {
        Self { head: None, len: 0 }
    }
}

impl<T> Clone for PersistentList<T> {
    fn clone(&self) -> Self {
        Self { head: self.head.clone(), len: self.len }
    }
}

impl<T: fmt::Debug> fmt::Debug for PersistentList<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list_items().fmt(formatter)
    }
}

impl<T> Drop for Node<T> {
    /// Iterative, because the default recursive drop overflows the stack on a long list.
    fn drop(&mut self) {
        while let Some(mut node) = self.next.take().and_then(Arc::into_inner) {
            self.next = node.next.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PersistentList;

    #[test]
    fn list_items_since_distinguishes_an_ancestor_from_a_sibling() {
        let mut ancestor = PersistentList::default();
        ancestor.push(1);
        let (mut left, mut right) = (ancestor.clone(), ancestor.clone());
        left.push(2);
        left.push(3);
        right.push(2);
        assert_eq!(left.list_items_since(&ancestor), Some(vec![&2, &3]));
        assert_eq!(left.list_items_since(&right), None);
        assert_eq!(ancestor.list_items_since(&left), None);
    }

    #[test]
    fn a_long_list_is_dropped_without_recursion() {
        let mut list = PersistentList::default();
        (0..1_000_000).for_each(|item| list.push(item));
        assert_eq!(list.list_items().len(), 1_000_000);
    }
}
