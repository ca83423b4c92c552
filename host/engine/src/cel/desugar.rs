//! Replaces Kubernetes' additions to the syntax by plain CEL: `variables.NAME` by a name of its own, and `JSONPatch{}`
//! and `Object{}` by maps.

use std::collections::BTreeSet;

use cel_interpreter::common::ast::{EntryExpr, Expr, IdedExpr, MapEntryExpr, MapExpr, StructExpr};
use pilotage_model::text::did_you_mean;
use pilotage_planner::evaluator::CompileError;

use super::errors::quoted;
use super::parse::{Parsed, Positions};
use super::tree::{children_mut, is_binding, string};

const VARIABLES: &str = "variables";
const PATCH_FIELDS: [&str; 4] = ["op", "path", "from", "value"];

/// The name that stands for a policy's variable. No source can contain it.
pub(super) fn variable_name(index: usize) -> String {
    format!("${index}")
}

/// The index of the policy's variable that this name stands for.
pub(super) fn variable_index(name: &str) -> Option<usize> {
    name.strip_prefix('$')?.parse().ok()
}

/// `declared` are the names of the policy's variables, of which this expression may read the first `visible`. Returns
/// the indexes of those that it reads.
pub(super) fn desugar(parsed: &mut Parsed, declared: &[&str], visible: usize) -> Result<BTreeSet<usize>, CompileError> {
    let mut pass = Pass { positions: &parsed.positions, declared, visible, read: BTreeSet::new() };
    pass.visit(&mut parsed.tree, declared.is_empty())?;
    Ok(pass.read)
}

struct Pass<'a> {
    positions: &'a Positions,
    declared: &'a [&'a str],
    visible: usize,
    read: BTreeSet<usize>,
}

fn is_variables(expr: &IdedExpr) -> bool {
    matches!(&expr.expr, Expr::Ident(name) if name == VARIABLES)
}

impl Pass<'_> {
    /// `is_hidden` says that the name `variables` does not stand for the policy's variables here.
    fn visit(&mut self, expr: &mut IdedExpr, is_hidden: bool) -> Result<(), CompileError> {
        if !is_hidden && is_variables(expr) {
            return Err(self.positions.refuse(self.positions.of(expr.id), "read a variable as variables.NAME"));
        }
        match &mut expr.expr {
            Expr::Select(select) if !is_hidden && !select.test && is_variables(&select.operand) => {
                let index = self.find(expr.id, &select.field)?;
                self.read.insert(index);
                expr.expr = Expr::Ident(variable_name(index));
            }
            Expr::Struct(message) => expr.expr = Expr::Map(self.as_map(expr.id, message)?),
            Expr::Comprehension(fold) => {
                let locals = if is_binding(fold) {
                    [Some(&fold.accu_var), None]
                } else {
                    [Some(&fold.iter_var), fold.iter_var2.as_ref()]
                };
                let is_hidden_inside = is_hidden || locals.into_iter().flatten().any(|local| local == VARIABLES);
                self.visit(&mut fold.iter_range, is_hidden)?;
                self.visit(&mut fold.accu_init, is_hidden)?;
                self.visit(&mut fold.loop_step, is_hidden_inside)?;
                return self.visit(&mut fold.result, is_hidden_inside);
            }
            _ => {}
        }
        children_mut(expr).into_iter().try_for_each(|child| self.visit(child, is_hidden))
    }

    fn find(&self, id: u64, name: &str) -> Result<usize, CompileError> {
        let message = match self.declared.iter().position(|declared| *declared == name) {
            Some(index) if index < self.visible => return Ok(index),
            Some(_) => format!("a variable can read only those before it; move {} up", quoted(name)),
            None => {
                format!("cel.variables has no {}{}", quoted(name), did_you_mean(name, self.declared.iter().copied()))
            }
        };
        Err(self.positions.refuse(self.positions.of_key(id, name), &message))
    }

    fn as_map(&self, id: u64, message: &mut StructExpr) -> Result<MapExpr, CompileError> {
        let name = message.type_name.as_str();
        if name != "JSONPatch" && name.split('.').next() != Some("Object") {
            let mut hint = did_you_mean(name, ["JSONPatch", "Object"]);
            if hint.is_empty() {
                hint = "; write a map, as in {\"key\": 1}".to_owned();
            }
            return Err(self.positions.refuse(self.positions.of(id), &format!("unknown type {}{hint}", quoted(name))));
        }
        let mut entries = std::mem::take(&mut message.entries);
        for entry in &mut entries {
            let EntryExpr::StructField(field) = &mut entry.expr else { continue };
            if name == "JSONPatch" && !PATCH_FIELDS.contains(&field.field.as_str()) {
                let message = format!(
                    "JSONPatch has no field {}; its fields are {}",
                    quoted(&field.field),
                    PATCH_FIELDS.join(", ")
                );
                return Err(self.positions.refuse(self.positions.of_name(entry.id, &field.field), &message));
            }
            let (key, value) = (string(&field.field), std::mem::take(&mut field.value));
            entry.expr = EntryExpr::MapEntry(MapEntryExpr { key, value, optional: field.optional });
        }
        Ok(MapExpr { entries })
    }
}
