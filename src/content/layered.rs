//! Files that need hold only what they change. A list that one gives is the whole list.

use serde::de::DeserializeOwned;

pub trait Layered {
    /// What a file gives of it.
    type Changes: DeserializeOwned;

    fn apply(&mut self, changes: Self::Changes);
}

macro_rules! given_whole {
    ($($value:ty),+) => {
        $(impl Layered for $value {
            type Changes = Self;

            fn apply(&mut self, changes: Self) {
                *self = changes;
            }
        })+
    };
}
given_whole!(f32, i32, u16, u32);

impl<T: DeserializeOwned> Layered for Vec<T> {
    type Changes = Self;

    fn apply(&mut self, changes: Self) {
        *self = changes;
    }
}

/// Declares structs of which a file may leave out any field.
macro_rules! layered {
    ($($(#[$meta:meta])* pub struct $name:ident { $($seen:vis $field:ident: $kind:ty,)+ })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
        pub struct $name {
            $($seen $field: $kind,)+
        }

        const _: () = {
            type Whole = $name;
            const _: () = {
                // It has the same name, because a file may write that before the bracket.
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                pub struct $name {
                    $($field: Option<<$kind as Layered>::Changes>,)+
                }

                impl Layered for Whole {
                    type Changes = $name;

                    fn apply(&mut self, changes: $name) {
                        $(if let Some(given) = changes.$field {
                            self.$field.apply(given);
                        })+
                    }
                }
            };
        };
    )+};
}
pub(super) use layered;
