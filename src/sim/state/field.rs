//! What is known of each field of a snapshot, and the macro that declares it.

/// How much one tank knows of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Awareness {
    /// Only what the scoreboard and the kill feed tell.
    Hidden,
    Visible,
    /// What its own driver knows.
    #[default]
    Full,
}

/// Things that are known by their number.
#[derive(Clone, Copy)]
pub enum Table {
    Tanks,
    Teams,
    Weapons,
    Bonuses,
}

/// How a field is stored in a replay, and sent to a guest. An option or a list hands it on to what it holds.
#[derive(Clone, Copy)]
pub enum Coding {
    /// Not at all: it follows from the match, or it is its struct's key.
    Known,
    /// Whole numbers and flags as they are, and a struct as its own fields say.
    Exact,
    /// A whole number that is smaller than this, either side of 0.
    Below(u32),
    Index(Table),
    /// With this many steps to the unit.
    Rounded(f32),
    /// The same, for a number that changes steadily.
    Drifting(f32),
    /// A list with one item for each thing in a table.
    OneForEach(Table),
    /// A list whose length is known, one field at a time. What seldom changes then packs to almost nothing.
    Columns,
}

/// What kind of thing a run of numbers describes, and which one.
pub type Subject = (&'static str, u32);

/// Writes each value that it is given, or else replaces it with the one that it reads.
pub trait Coder: Sized {
    fn version(&self) -> u16;
    fn count(&self, table: Table) -> usize;
    /// Marks what is being coded as unsound, unless this holds.
    fn require(&mut self, holds: bool);
    fn whole(&mut self, value: &mut i32);
    fn fraction(&mut self, value: &mut f32, steps: f32, drifts: bool);
    fn list<T: Clone + Default>(&mut self, items: &mut Vec<T>, describe: impl FnMut(&mut Self, &mut T));
    /// The numbers that `describe` takes are stored as changes from the last ones about `subject`.
    fn about(&mut self, subject: Subject, describe: impl FnOnce(&mut Self));
}

/// A type that a snapshot may hold.
pub trait StateField: Clone + Default {
    /// Adds every bit of it to `bytes`, for the hash.
    fn write_bits(&self, bytes: &mut Vec<u8>);

    fn code(&mut self, coder: &mut impl Coder, coding: Coding);

    fn code_columns(items: &mut [Self], coder: &mut impl Coder) {
        for item in items {
            item.code(coder, Coding::Exact);
        }
    }

    /// Blanks whatever takes more than `awareness` to know.
    fn conceal(&mut self, _awareness: Awareness) {}
}

/// Declares a struct of the snapshot. Each field is `name: Type => Coding`, and may go on with either or both of:
///
/// - `, if Visible` or `, if Full`: the [`Awareness`] that it takes to know it. Without that, all may know it.
/// - `, since 3`: the version of the codec that added it. From an earlier one it is read as its default.
///
/// The items of a list that come and go are `keyed by` a field, so that each is coded against its own past.
macro_rules! state {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(keyed by $key:ident)? {
            $(
                $(#[$field_meta:meta])*
                $vis:vis $field:ident: $kind:ty => $coding:expr $(, if $needs:ident)? $(, since $since:literal)?;
            )*
        }
    ) => {
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* $vis $field: $kind,)*
        }

        const _: () = {
            use $crate::sim::state::field::Coding::{self, *};
            use $crate::sim::state::field::{Awareness, Coder, StateField};

            fn code_field(value: &mut impl StateField, coder: &mut impl Coder, coding: Coding, since: &[u16]) {
                if !matches!(coding, Known) && since.iter().all(|&since| since <= coder.version()) {
                    value.code(coder, coding);
                }
            }

            impl StateField for $name {
                fn write_bits(&self, bytes: &mut Vec<u8>) {
                    $(self.$field.write_bits(bytes);)*
                }

                fn code(&mut self, coder: &mut impl Coder, _: Coding) {
                    $(self.$key.code(coder, Exact);)?
                    let key: &[u32] = &[$(self.$key.into())?];
                    let mut fields = |coder: &mut _| {
                        $(code_field(&mut self.$field, coder, $coding, &[$($since)?]);)*
                    };
                    match key {
                        &[key] => coder.about((stringify!($name), key), fields),
                        _ => fields(coder),
                    }
                }

                fn code_columns(items: &mut [Self], coder: &mut impl Coder) {
                    $(coder.about((concat!(stringify!($name), ".", stringify!($field)), 0), |coder| {
                        for item in &mut *items {
                            code_field(&mut item.$field, coder, $coding, &[$($since)?]);
                        }
                    });)*
                }

                fn conceal(&mut self, awareness: Awareness) {
                    $(
                        self.$field.conceal(awareness);
                        $(if awareness < Awareness::$needs {
                            self.$field = Default::default();
                        })?
                    )*
                }
            }
        };
    };
}

pub(crate) use state;
