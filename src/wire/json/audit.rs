//! What decoding passes over in silence, for a checker that wants to know.

use std::cell::RefCell;

use super::{Invalid, Node};

/// Finding a remark's path takes a walk, so one message gives no more than this.
const MOST_REMARKS: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Remark {
    /// The value does not fit, and was left out or kept as unknown.
    Forgiven(Invalid),
    /// The value is that of a field which the type does not have.
    UnknownField,
}

/// Remarks, each with the place of its value on the tape.
#[derive(Debug, Default)]
pub(crate) struct Audit(RefCell<Vec<(usize, Remark)>>);

impl Audit {
    #[cold]
    pub(super) fn add(&self, place: usize, remark: Remark) {
        let mut remarks = self.0.borrow_mut();
        // A union may try one value as several types.
        if remarks.len() < MOST_REMARKS && remarks.iter().all(|(known, _)| *known != place) {
            remarks.push((place, remark));
        }
    }

    /// Takes the remarks, each with its value and the path to that from `top`, such as `a.b[].c`.
    pub(super) fn take<'a>(&self, top: Node<'a>) -> Vec<(String, Node<'a>, Remark)> {
        let mut remarks = self.0.take();
        remarks.sort_by_key(|(place, _)| *place);
        let locate = |(place, remark)| {
            let (mut path, mut node) = (String::new(), top);
            while node.place() != place {
                let holds = |child: &Node<'_>| child.holds(place);
                if let Some(mut items) = node.items() {
                    node = items.find(holds)?;
                    path += "[]";
                } else {
                    let (key, value) = node.members()?.find(|(_, value)| holds(value))?;
                    path = if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
                    node = value;
                }
            }
            Some((path, node, remark))
        };
        remarks.into_iter().filter_map(locate).collect()
    }
}
