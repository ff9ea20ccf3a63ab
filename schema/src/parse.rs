//! From one grammar to the model.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value, json};

use crate::keywords::{Keywords, Usage};
use crate::model::{Definition, Definitions, Field, Presence, Schema, Shape, Type, Version};
use crate::{choices, methods, unions};

pub(crate) fn schema(version: Version, grammar: &Value) -> Result<Schema> {
    let all = grammar["$defs"].as_object().context("no `$defs`")?;
    let mut parser = Parser { version, all, definitions: Definitions::new() };
    for (name, schema) in all {
        // The unions of all requests, responses or notifications; we go by `method` instead.
        let is_envelope = schema["x-docs-ignore"] == true;
        if !is_envelope && !choices::is_raw(name) && choices::hand_written(name).is_none() {
            parser.definition(name, schema).with_context(|| format!("in `{name}`"))?;
        }
    }
    Ok(Schema { definitions: parser.definitions, methods: methods::read(all)? })
}

pub(crate) struct Parser<'a> {
    version: Version,
    pub(crate) all: &'a Map<String, Value>,
    definitions: Definitions,
}

impl Parser<'_> {
    fn definition(&mut self, name: &str, schema: &Value) -> Result<()> {
        let mut keywords = Keywords::of(schema)?;
        keywords.take("x-method");
        keywords.take("x-side");
        let shape = if keywords.take_if("type", "object") {
            self.object(name, keywords)?
        } else if let Some(branches) = keywords.branches()? {
            keywords.finish()?;
            Shape::Union(unions::read(self, name, &branches, false)?)
        } else {
            match keywords.usage()? {
                Usage { ty: Type::String, nullable: false, bounds } => Shape::Id(bounds),
                Usage { ty, nullable: false, bounds: None } => Shape::Newtype(ty),
                _ => bail!("the generator knows null or bounds only on a field"),
            }
        };
        self.define(name, shape)
    }

    pub(crate) fn define(&mut self, name: &str, shape: Shape) -> Result<()> {
        let definition = Definition { shape, unstable: false };
        let earlier = self.definitions.insert(name.into(), definition.clone());
        ensure!(earlier.is_none_or(|it| it == definition), "`{name}` would name two types");
        Ok(())
    }

    /// Reads all that is left of `keywords` as a struct.
    pub(crate) fn object(&mut self, name: &str, mut keywords: Keywords) -> Result<Shape> {
        let (mut properties, required) = (keywords.properties()?, keywords.required()?);
        if properties.is_empty() {
            // An object with no fields so far. Like any other, it may carry `_meta`.
            let meta =
                json!({ "type": ["object", "null"], "x-deserialize-default-on-error": true });
            properties.insert("_meta".into(), meta);
        }
        let flat =
            keywords.branches()?.map(|branches| self.flattened(name, branches)).transpose()?;
        // Rules out the keys of other variants, which we never write beside these.
        keywords.take("propertyNames");
        let dependency = dependency(&mut keywords)?;
        keywords.finish()?;

        // An optional tag is declared as a property too.
        properties.retain(|key, _| flat.as_ref().is_none_or(|flat| flat.key != *key));
        let mut keys: Vec<_> = properties.keys().filter(|key| !required.contains(key)).collect();
        keys.sort_by_key(|key| (*key == "_meta", *key));
        let mut fields = Vec::new();
        for key in required.iter().chain(keys) {
            let schema = properties.get(key).context("a required key is no property");
            let field = schema.and_then(|it| self.field(name, key, it, required.contains(key)));
            fields.push(field.with_context(|| format!("at `{key}`"))?);
        }
        if let Some(flat) = flat {
            fields.insert(required.len(), flat);
        }
        Ok(Shape::Object { fields, dependency })
    }

    fn flattened(&mut self, owner: &str, mut branches: Vec<Value>) -> Result<Field> {
        let (name, ty) = choices::flattened(owner).context("its flattened union needs a name")?;
        let optional = branches.pop_if(|branch| branch["title"] == "none").is_some();
        let union = unions::read(self, ty, &branches, true)?;
        let key = unions::key(&union).unwrap_or(name).to_owned();
        self.define(ty, Shape::Union(union))?;
        Ok(Field {
            name: name.into(),
            key,
            ty: Type::Named(ty.into()),
            wrapper: optional.then_some("Option"),
            presence: if optional { Presence::FlatOptional } else { Presence::Flat },
            reading: "strict",
            bounds: None,
            argument: !optional,
            secret: false,
            unstable: false,
        })
    }

    fn field(&self, owner: &str, key: &str, schema: &Value, required: bool) -> Result<Field> {
        let mut keywords = Keywords::of(schema)?;
        let leniency = ["default-on-error", "skip-invalid-items", "default-on-null"]
            .map(|annotation| keywords.take_if(&format!("x-deserialize-{annotation}"), true));
        let reading = match leniency {
            [false, false, false] if choices::keeps_null(owner, key) => "null_as_value",
            [false, false, false] => "strict",
            [true, false, false] => "lenient",
            [false, true, false] => "sifted",
            [true, true, false] => "lenient_sifted",
            [false, false, true] => "null_as_empty",
            _ => bail!("the generator does not know these annotations together"),
        };
        let default = keywords.take("default");
        let Usage { ty, nullable, bounds } = keywords.usage()?;
        let ty = choices::field_type(owner, key, ty);
        let only_value = self.only_value(&ty);
        if let Some(default) = &default {
            ensure!(is_blank(default) || Some(default) == only_value, "an unknown `default`");
        }
        let is_collection = matches!(ty, Type::List(_) | Type::Map(_));
        let wrapper = if !required && choices::is_three_state(self.version, owner, key) {
            Some("Patch")
        } else {
            (nullable || !required && default.is_none() && !is_collection).then_some("Option")
        };
        Ok(Field {
            name: choices::field_name(key),
            key: key.into(),
            secret: choices::is_secret(owner, key, &ty),
            argument: required && reading != "null_as_empty" && only_value.is_none(),
            presence: match default {
                _ if required => Presence::Required,
                Some(_) => Presence::Defaulted,
                None => Presence::Optional,
            },
            ty,
            wrapper,
            reading,
            bounds,
            unstable: false,
        })
    }

    /// The one value of a closed enum that has no other.
    fn only_value(&self, ty: &Type) -> Option<&Value> {
        let Type::Named(name) = ty else { return None };
        match self.all.get(name)?["oneOf"].as_array()?.as_slice() {
            [only] => only.get("const"),
            _ => None,
        }
    }
}

/// Whether `Default` gives this value.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::Bool(flag) => !flag,
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.values().all(is_blank),
        _ => false,
    }
}

/// An `if` and `then` that say: when this string is there, so is that one.
fn dependency(keywords: &mut Keywords) -> Result<Option<(String, String)>> {
    let mut field = |keyword| {
        let Some(schema) = keywords.take(keyword) else { return Ok(None) };
        let key = schema["required"][0].as_str().unwrap_or_default();
        let known = json!({ "properties": { key: { "type": "string" } }, "required": [key] });
        ensure!(schema == known, "the generator does not know this `{keyword}`");
        Ok(Some(choices::field_name(key)))
    };
    Ok(field("if")?.zip(field("then")?))
}
