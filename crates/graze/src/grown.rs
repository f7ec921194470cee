//! Serde for a struct that has gained fields since release 0.1, whose files must still open.
//!
//! Text names its fields, so new ones just have defaults. A binary format has only their order. There the
//! struct is written after a mark: a value that the first field of the old layout never had.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        DeserializeOwned, Error, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

/// A struct with an old layout. Its serde is [`write_marked`](Self::write_marked) and
/// [`read_either`](Self::read_either).
#[expect(clippy::missing_errors_doc, reason = "they are serde's")]
pub trait Grown: Sized {
    /// The first field of the old layout.
    type First: Serialize + DeserializeOwned + PartialEq;
    /// The other fields, as a tuple.
    type Rest: DeserializeOwned;
    /// What the first never was.
    const MARK: Self::First;

    /// What a value in the old layout stands for.
    fn upgrade(first: Self::First, rest: Self::Rest) -> Self;

    /// Writes the fields that it has now.
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error>;

    /// Reads them.
    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error>;

    /// Writes them, after the mark if the format is binary.
    fn write_marked<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            self.write(to)
        } else {
            (Self::MARK, Fields(self)).serialize(to)
        }
    }

    /// Reads either layout.
    fn read_either<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Self::read(from)
        } else {
            from.deserialize_tuple(MOST_FIELDS, Either(PhantomData))
        }
    }
}

/// No old layout has more.
const MOST_FIELDS: usize = 8;

/// Implements [`Grown`] and serde's traits for a struct. `$fields` is a twin of it that derives those with
/// serde's `remote`, and the block holds the rest of the implementation.
#[macro_export]
macro_rules! grown {
    ($(<$param:ident>)? for $name:ty $(where [$($bounds:tt)*])?, $fields:ty, { $($item:item)* }) => {
        impl$(<$param>)? $crate::Grown for $name $(where $($bounds)*)? {
            $($item)*

            fn write<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                <$fields>::serialize(self, to)
            }

            fn read<'de, From: serde::Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
                <$fields>::deserialize(from)
            }
        }

        impl$(<$param>)? serde::Serialize for $name $(where $($bounds)*)? {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $crate::Grown::write_marked(self, to)
            }
        }

        impl<'de, $($param)?> serde::Deserialize<'de> for $name $(where $($bounds)*)? {
            fn deserialize<From: serde::Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
                $crate::Grown::read_either(from)
            }
        }
    };
}

struct Fields<T>(T);

impl<T: Grown> Serialize for Fields<&T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.write(to)
    }
}

impl<'de, T: Grown> Deserialize<'de> for Fields<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::read(from).map(Self)
    }
}

struct Either<T>(PhantomData<T>);

impl<'de, T: Grown> Visitor<'de> for Either<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the fields of {}", std::any::type_name::<T>())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let first = fields.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        if first != T::MARK {
            return Ok(T::upgrade(
                first,
                T::Rest::deserialize(SeqAccessDeserializer::new(fields))?,
            ));
        }
        let Fields(value) =
            fields.next_element()?.ok_or_else(|| Error::invalid_length(1, &self))?;
        Ok(value)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::read(MapAccessDeserializer::new(fields))
    }
}
