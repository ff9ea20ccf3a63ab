//! Reading a schema so that no keyword can be overlooked.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

use crate::choices;
use crate::model::{Bounds, Type};

/// The keywords of one schema that have not been accounted for.
#[derive(Debug, Clone)]
pub(crate) struct Keywords(Map<String, Value>);

/// What a schema says about one value.
#[derive(Debug)]
pub(crate) struct Usage {
    pub(crate) ty: Type,
    pub(crate) nullable: bool,
    pub(crate) bounds: Option<Bounds>,
}

impl Keywords {
    pub(crate) fn of(schema: &Value) -> Result<Self> {
        let mut keywords = Self(schema.as_object().context("a schema is not an object")?.clone());
        // Hints for other tools, and the default of JSON Schema spelled out.
        keywords.0.retain(|key, value| match key.as_str() {
            "discriminator" | "x-scope" | "x-state" | "contentEncoding" => false,
            "additionalProperties" | "unevaluatedProperties" => *value != true,
            _ => true,
        });
        Ok(keywords)
    }

    /// Fails if a keyword is left.
    pub(crate) fn finish(self) -> Result<()> {
        match self.0.keys().min() {
            Some(keyword) => bail!("the generator does not know `{keyword}` here"),
            None => Ok(()),
        }
    }

    pub(crate) fn get(&self, keyword: &str) -> Option<&Value> {
        self.0.get(keyword)
    }

    pub(crate) fn take(&mut self, keyword: &str) -> Option<Value> {
        self.0.remove(keyword)
    }

    /// Takes `keyword` only if it has the `expected` value.
    pub(crate) fn take_if(&mut self, keyword: &str, expected: impl Into<Value>) -> bool {
        self.get(keyword) == Some(&expected.into()) && self.take(keyword).is_some()
    }

    pub(crate) fn text(&mut self, keyword: &str) -> Result<Option<String>> {
        let text = self.take(keyword).map(serde_json::from_value).transpose();
        text.with_context(|| format!("`{keyword}` is not a string"))
    }

    /// The alternatives, if this is a union.
    pub(crate) fn branches(&mut self) -> Result<Option<Vec<Value>>> {
        let branches = self.take("anyOf").or_else(|| self.take("oneOf"));
        Ok(branches.map(serde_json::from_value).transpose()?)
    }

    pub(crate) fn required(&mut self) -> Result<Vec<String>> {
        Ok(self.take("required").map(serde_json::from_value).transpose()?.unwrap_or_default())
    }

    pub(crate) fn properties(&mut self) -> Result<Map<String, Value>> {
        Ok(self.take("properties").map(serde_json::from_value).transpose()?.unwrap_or_default())
    }

    /// The definition that this refers to, directly or through `allOf`.
    pub(crate) fn reference(&mut self) -> Result<Option<Type>> {
        if let Some(all) = self.take("allOf") {
            let Some([only]) = all.as_array().map(Vec::as_slice) else {
                bail!("the generator knows `allOf` only with one schema");
            };
            return Ok(Some(Self::of(only)?.bare_type()?));
        }
        let Some(target) = self.text("$ref")? else { return Ok(None) };
        let name = target.strip_prefix("#/$defs/").context("`$ref` leaves the grammar")?;
        Ok(Some(Type::Named(choices::hand_written(name).unwrap_or(name).into())))
    }

    /// The type of a value with no null and no bounds of its own.
    pub(crate) fn bare_type(self) -> Result<Type> {
        let usage = self.usage()?;
        ensure!(!usage.nullable && usage.bounds.is_none(), "null or bounds are not known here");
        Ok(usage.ty)
    }

    /// Reads all that is left as the type of a value.
    pub(crate) fn usage(mut self) -> Result<Usage> {
        let usage = if let Some(ty) = self.reference()? {
            Usage { ty, nullable: false, bounds: None }
        } else if let Some(branches) = self.branches()? {
            match branches.as_slice() {
                [value, null] if *null == serde_json::json!({ "type": "null" }) => {
                    Usage { nullable: true, ..Self::of(value)?.usage()? }
                }
                _ => bail!("the generator knows a union only as a definition of its own"),
            }
        } else {
            self.typed()?
        };
        self.finish()?;
        Ok(usage)
    }

    fn typed(&mut self) -> Result<Usage> {
        let (name, nullable) = match self.take("type") {
            None => return Ok(Usage { ty: Type::Value, nullable: false, bounds: None }),
            Some(Value::Array(names)) if names.len() == 2 && names[1] == "null" => {
                (names[0].clone(), true)
            }
            Some(name) => (name, false),
        };
        let format = self.text("format")?;
        let (ty, bounds) = match (name.as_str().unwrap_or_default(), format.as_deref()) {
            ("boolean", None) => (Type::Plain("bool"), None),
            ("string", None | Some("uri" | "date-time")) => {
                (Type::String, self.bounds("minLength", "maxLength")?)
            }
            ("number", Some("double")) => {
                // Even without bounds, JSON has no NaN or infinity.
                let finite = Bounds { least: None, most: None };
                (Type::Plain("f64"), self.bounds("minimum", "maximum")?.or(Some(finite)))
            }
            ("integer", Some(format)) => self.integer(format)?,
            ("array", None) => {
                let item = Self::of(&self.take("items").context("an array has no `items`")?)?;
                (Type::List(item.bare_type()?.into()), self.bounds("minItems", "maxItems")?)
            }
            ("object", None) => match self.take("additionalProperties") {
                Some(value) => (Type::Map(Self::of(&value)?.bare_type()?.into()), None),
                None => (Type::Object, None),
            },
            _ => bail!("the generator does not know the type {name} with format {format:?}"),
        };
        Ok(Usage { ty, nullable, bounds })
    }

    fn integer(&mut self, format: &str) -> Result<(Type, Option<Bounds>)> {
        let name = match format {
            "uint16" => "u16",
            "uint32" => "u32",
            "uint64" => "u64",
            "int32" => "i32",
            "int64" => "i64",
            _ => bail!("the generator does not know the integer format `{format}`"),
        };
        // The Rust type has these bounds already.
        if name.starts_with('u') {
            self.take_if("minimum", 0);
        }
        if name == "u16" {
            self.take_if("maximum", u16::MAX);
        }
        Ok((Type::Plain(name), self.bounds("minimum", "maximum")?))
    }

    fn bounds(&mut self, least: &str, most: &str) -> Result<Option<Bounds>> {
        let mut end = |keyword: &str| {
            let end = self.take(keyword).map(|end| end.as_f64().context("a bound is no number"));
            end.transpose()
        };
        let (least, most) = (end(least)?, end(most)?);
        Ok(least.or(most).map(|_| Bounds { least, most }))
    }
}
