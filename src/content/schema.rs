//! The shape of editable content, as a form shows it. `editable!` derives it from the structs in `model`.

use super::{
    expand::is_markdown,
    model::{Day, Grade, Price},
};
use gutguide_labs::TestType;
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

#[derive(Clone, Serialize, ToSchema)]
#[schema(as = FormField)]
pub(crate) struct Field {
    /// Its key in the content file.
    pub name: &'static str,
    pub label: &'static str,
    hint: &'static str,
    pub required: bool,
    /// It protects readers: the editor asks before any of it is taken away.
    pub guarded: bool,
    /// When it is empty, its key is left out.
    #[serde(skip)]
    pub nullable: bool,
    pub control: Control,
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Control {
    Text {
        long: bool,
        /// Whether placeholders work in it.
        #[serde(rename = "fills", serialize_with = "is_filled")]
        #[schema(value_type = bool)]
        rule: TextRule,
    },
    Markdown,
    Number {
        min: f64,
        max: f64,
        decimals: usize,
    },
    Money,
    Flag,
    Day,
    /// Names an entry of a list. It is not shown.
    Key,
    Choice {
        from: Choices,
    },
    List {
        #[schema(no_recursion)]
        item: Box<Control>,
        /// What one entry is called.
        noun: &'static str,
        /// Entries cannot be added or removed.
        fixed: bool,
    },
    Group {
        #[schema(no_recursion)]
        fields: Vec<Field>,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum TextRule {
    /// Its `{{placeholders}}` are filled in.
    Filled,
    /// It is shown as it is typed.
    Literal,
    /// A pattern, and what to say when it does not fit.
    Matches(&'static str, &'static str),
}

fn is_filled<S: Serializer>(rule: &TextRule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(matches!(rule, TextRule::Filled))
}

/// What a field may name. The browser has the lists of icons and illustrations, and draws a default for any other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Choices {
    Grade,
    Guide,
    Test,
    Supplement,
    Factor,
    Food,
    Recipe,
    Icon,
    Art,
}

pub(crate) trait Shaped {
    const NULLABLE: bool = false;
    fn control() -> Control;
}

macro_rules! shaped {
    ($($type:ty => $control:expr,)*) => {$(
        impl Shaped for $type {
            fn control() -> Control {
                $control
            }
        }
    )*};
}

shaped! {
    String => Control::Text { long: false, rule: TextRule::Filled },
    bool => Control::Flag,
    u32 => Control::Number { min: 0.0, max: 10_000.0, decimals: 0 },
    i32 => u32::control(),
    f64 => Control::Number { min: 0.0, max: 100_000.0, decimals: 3 },
    Price => Control::Money,
    Day => Control::Day,
    Grade => Control::Choice { from: Choices::Grade },
    TestType => Control::Choice { from: Choices::Test },
}

impl<T: Shaped> Shaped for Vec<T> {
    fn control() -> Control {
        Control::List { item: Box::new(T::control()), noun: "line", fixed: false }
    }
}

impl<T: Shaped> Shaped for Option<T> {
    const NULLABLE: bool = true;
    fn control() -> Control {
        T::control()
    }
}

impl Field {
    pub(super) fn of<T: Shaped>(name: &'static str, label: &'static str) -> Self {
        let (name, control) = (name.trim_start_matches("r#"), T::control());
        let required = !T::NULLABLE && !matches!(control, Control::List { .. } | Control::Flag);
        let field = Self { name, label, hint: "", required, guarded: false, nullable: T::NULLABLE, control };
        if is_markdown(name) { field.holding(Control::Markdown) } else { field }
    }

    pub(super) fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    /// A list needs at least one entry.
    pub(super) fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(super) fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    pub(super) fn guarded(self) -> Self {
        Self { guarded: true, ..self }
    }

    pub(super) fn stored_as(self, name: &'static str) -> Self {
        Self { name, ..self }.holding(Control::Markdown)
    }

    pub(super) fn long(self) -> Self {
        self.holding(Control::Text { long: true, rule: TextRule::Filled })
    }

    pub(super) fn literal(mut self) -> Self {
        self.control.make_literal();
        self
    }

    pub(super) fn matches(self, pattern: &'static str, otherwise: &'static str) -> Self {
        self.holding(Control::Text { long: false, rule: TextRule::Matches(pattern, otherwise) })
    }

    pub(super) fn number(self, min: u16, max: u16, decimals: usize) -> Self {
        self.holding(Control::Number { min: min.into(), max: max.into(), decimals })
    }

    pub(super) fn money(self) -> Self {
        self.holding(Control::Money)
    }

    pub(super) fn key(self) -> Self {
        self.holding(Control::Key)
    }

    pub(super) fn one_of(self, from: Choices) -> Self {
        self.holding(Control::Choice { from })
    }

    pub(super) fn each(mut self, name: &'static str) -> Self {
        if let Control::List { noun, .. } = &mut self.control {
            *noun = name;
        }
        self
    }

    pub(super) fn fixed(mut self) -> Self {
        if let Control::List { fixed, .. } = &mut self.control {
            *fixed = true;
        }
        self
    }

    /// Sets its control or, for a list, that of each entry.
    fn holding(mut self, control: Control) -> Self {
        match &mut self.control {
            Control::List { item, .. } => **item = control,
            own => *own = control,
        }
        self
    }
}

impl Control {
    pub(crate) fn fields(&self) -> &[Field] {
        match self {
            Self::Group { fields } => fields,
            _ => &[],
        }
    }

    /// For content whose plain text is not searched for placeholders.
    pub(crate) fn make_literal(&mut self) {
        match self {
            Self::Text { rule: rule @ TextRule::Filled, .. } => *rule = TextRule::Literal,
            Self::List { item, .. } => item.make_literal(),
            Self::Group { fields } => fields.iter_mut().for_each(|field| field.control.make_literal()),
            _ => {}
        }
    }
}
