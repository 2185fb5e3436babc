//! A quiet battle on machine code, for a search.
//!
//! - A call that fails changes nothing.
//! - A step with given choices is too short to be worth releasing the GIL. One in which a policy thinks releases it.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};
use rulepack::lang::Mode;
use rulepack::pbs::{Lang, text};
use rulepack::protocol::ErrorCode;
use rulepack::rules::battle::{BattleError, Bout, Choice, Policy, Request};

use crate::choices::{from_python, to_python};
use crate::error::Refusal;
use crate::{Object, lock};

const NO_POLICIES: [Option<Policy>; 2] = [None, None];
/// The module of the dataclasses that a rollout gives.
const RECORDS: &str = "rulepack._battle_records";

/// A quick copy of a battle, from `Battle.rollout`. The same choices give the same results as there.
#[pyclass(frozen, module = "rulepack")]
pub struct Rollout {
    bout: Mutex<Bout>,
    lang: Lang,
}

#[pymethods]
impl Rollout {
    /// How many rounds have begun.
    #[getter]
    fn round(&self) -> u32 {
        lock(&self.bout).battle().rounds()
    }

    /// How it ended, as side 0 sees it, or `None`. One that reaches a simulation's limit of rounds is a draw.
    #[getter]
    fn outcome(&self) -> Option<String> {
        let outcome = lock(&self.bout).outcome()?;
        serde_json::to_value(outcome).ok()?.as_str().map(String::from)
    }

    /// The question to answer with `send`, if it is waiting in the middle of a round.
    #[getter]
    fn replacement<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let request = lock(&self.bout).battle().request();
        let Request::Replacement { position, options } = request else { return Ok(None) };
        CLASS.import(py, RECORDS, "Replacement")?.call1((position, options)).map(Some)
    }

    /// The legal choices of each of a side's slots.
    fn choices<'py>(&self, py: Python<'py>, side: i64) -> PyResult<Bound<'py, PyList>> {
        let Ok(side @ (0 | 1)) = usize::try_from(side) else {
            let message = text!("a side is 0 or 1", "un bando es 0 o 1");
            return Err(Refusal::new(ErrorCode::BadRequest, message).raise(py, self.lang));
        };
        let by_slot = legal_choices(&lock(&self.bout), side);
        let slots = PyList::empty(py);
        for choices in by_slot {
            let objects = choices.into_iter().map(|choice| to_python(py, choice));
            slots.append(objects.collect::<PyResult<Vec<_>>>()?)?;
        }
        Ok(slots)
    }

    /// Plays a round, to its end or to a question.
    ///
    /// Each side gives a choice for each slot, or a policy, which also sends that side's replacements.
    fn choose(&self, py: Python<'_>, first: &Bound<'_, PyAny>, second: &Bound<'_, PyAny>) -> PyResult<()> {
        let play = || {
            let orders = [Order::read(first)?, Order::read(second)?];
            let choices = orders.each_ref().map(Order::choices);
            self.step(py, Some(orders.each_ref().map(Order::policy)), |bout| match bout.battle().request() {
                Request::Replacement { .. } if choices == [None, None] => bout.replace(None),
                _ => bout.submit(choices),
            })
        };
        play().map_err(|refusal| refusal.raise(py, self.lang))
    }

    /// Answers `replacement` with one of its options, and plays on.
    fn send(&self, py: Python<'_>, member: usize) -> PyResult<()> {
        self.step(py, None, |bout| bout.replace(Some(member))).map_err(|refusal| refusal.raise(py, self.lang))
    }

    /// Lets two policies play to the end, and gives the outcome.
    #[pyo3(signature = (first = "random", second = "random"))]
    fn play_out(&self, py: Python<'_>, first: &str, second: &str) -> PyResult<Option<String>> {
        let play = || {
            self.step(py, Some([Some(policy(first)?), Some(policy(second)?)]), |bout| {
                // It may be waiting for a replacement.
                bout.replace(None)?;
                while bout.advance()? {}
                Ok(())
            })
        };
        play().map_err(|refusal| refusal.raise(py, self.lang))?;
        Ok(self.outcome())
    }

    /// How it stands, with nothing hidden. This takes as long as many rounds.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let view = lock(&self.bout).battle().view();
        let json = serde_json::to_string(&view).expect("every key of a view is a string");
        let data = py.import("json")?.call_method1("loads", (json,))?;
        py.import(RECORDS)?.getattr("View")?.call_method1("from_json", (data,))
    }

    /// A copy with the same future, or with the dice of this seed.
    #[pyo3(name = "clone", signature = (seed = None))]
    fn copy(&self, seed: Option<u64>) -> Self {
        let copy = match seed {
            Some(seed) => lock(&self.bout).fork(seed),
            None => lock(&self.bout).clone(),
        };
        Self { bout: Mutex::new(copy), lang: self.lang }
    }

    fn __copy__(&self) -> Self {
        self.copy(None)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy(None)
    }
}

impl Rollout {
    /// Goes on from a bout's battle and dice, without its events, and with these policies in place of its own.
    pub fn of(bout: &Bout, [first, second]: [Option<&str>; 2], lang: Lang) -> Result<Self, Refusal> {
        let mut quiet = Bout::join(bout.battle().clone(), NO_POLICIES, bout.dice().clone())?;
        quiet.set_policies([first.map(policy).transpose()?, second.map(policy).transpose()?]);
        quiet.set_mode(Mode::Quiet);
        Ok(Self { bout: Mutex::new(quiet), lang })
    }

    /// Takes a step with these policies, or with those of the last step.
    fn step(
        &self,
        py: Python<'_>,
        policies: Option<[Option<Policy>; 2]>,
        step: impl FnOnce(&mut Bout) -> Result<(), BattleError> + Send,
    ) -> Result<(), Refusal> {
        let mut bout = lock(&self.bout);
        let policies = policies.unwrap_or(bout.policies());
        if policies == NO_POLICIES && bout.policies() == NO_POLICIES {
            return Ok(step(&mut bout)?);
        }
        drop(bout);
        py.detach(|| {
            let mut bout = lock(&self.bout);
            // A policy rolls its dice before a choice can be refused, so the step is taken on a copy.
            let mut next = bout.clone();
            next.set_policies(policies);
            step(&mut next)?;
            *bout = next;
            Ok(())
        })
    }
}

/// What one side answers.
enum Order {
    Choices(Vec<Choice>),
    Policy(Policy),
}

impl Order {
    fn read(order: &Object<'_>) -> Result<Self, Refusal> {
        if order.is_instance_of::<PyString>() {
            return policy(&order.to_string()).map(Self::Policy);
        }
        from_python(order).map(Self::Choices)
    }

    fn choices(&self) -> Option<&[Choice]> {
        if let Self::Choices(choices) = self { Some(choices) } else { None }
    }

    fn policy(&self) -> Option<Policy> {
        if let Self::Policy(policy) = self { Some(*policy) } else { None }
    }
}

fn policy(name: &str) -> Result<Policy, Refusal> {
    serde_json::from_value(name.into()).map_err(Refusal::unreadable)
}

fn legal_choices(bout: &Bout, side: usize) -> Vec<Vec<Choice>> {
    let battle = bout.battle();
    if battle.request() != Request::Choices {
        return Vec::new();
    }
    (0..battle.slots(side)).map(|slot| battle.options(2 * slot + side).choices()).collect()
}
