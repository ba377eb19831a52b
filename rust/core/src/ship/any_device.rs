//! A device of any kind, for what goes by properties alone.

use std::any::Any;

use super::{Device, Event, Fitted, Fitting, Id, Original, Ship, Switches};
use crate::property::{Field, Property, Saved, Templated, Value};

/// A [`Device::affects`].
type Consequences = fn(&mut Ship, Id, &str, &mut Vec<Event>);

/// A [`Fitted`] device. Most methods are those of [`Device`], and properties go by number.
#[expect(missing_docs, reason = "documented on `Device` and `Fitted`")]
pub trait AnyDevice: Any {
    fn class(&self) -> &'static str;
    fn is_placed(&self) -> bool;
    fn fitting(&self) -> &Fitting;
    fn fitting_mut(&mut self) -> &mut Fitting;
    fn switched(&self) -> Switches;
    fn is_working(&self) -> bool;
    fn ignores(&self, name: &str) -> bool;
    fn piloted(&mut self) -> Option<&mut bool>;
    fn property(&self, index: usize) -> Option<&'static Property>;
    fn field(&self, index: usize) -> Option<&dyn Field>;
    fn field_mut(&mut self, index: usize) -> Option<&mut dyn Field>;
    fn changed(&mut self, name: &str, events: &mut Vec<Event>);
    fn consequences(&self) -> Consequences;
    fn pushes(&self) -> bool;
    fn constrain(&mut self);
    fn loaded(&mut self);
    fn receive(&mut self, name: &str, value: &Value, quietly: bool) -> bool;
    fn duplicate(&self) -> Box<dyn AnyDevice>;

    /// What a property reads as.
    fn read(&self, index: usize) -> Value;

    /// `value` in a property's type and range, or a refusal that begins with the property's name.
    fn admit(&self, index: usize, value: Value) -> Result<Value, String> {
        let (field, property) = (self.field(index).zip(self.property(index)))
            .ok_or_else(|| format!("{} has no property {index}", self.class()))?;
        let refusal = |cause| format!("{} {cause}", property.name);
        field.admit(value, property).map_err(refusal)
    }

    /// Sets a property to an admitted value, and returns its name.
    fn store(&mut self, index: usize, value: Value) -> Option<&'static str>;

    /// The end of [`Ship::add`].
    fn board(self: Box<Self>, ship: &mut Ship);

    /// The end of [`Ship::remove`].
    fn disembark(&mut self, ship: &mut Ship);
}

impl dyn AnyDevice {
    /// Each property with its number.
    pub fn properties(&self) -> impl Iterator<Item = (usize, &'static Property)> {
        (0..).map_while(|index| Some((index, self.property(index)?)))
    }

    /// The property called `name`, with its number.
    pub fn find(&self, name: &str) -> Option<(usize, &'static Property)> {
        self.properties().find(|(_, it)| it.name == name)
    }

    /// The property that a path such as `force:z` leads to, with its number, and the component.
    pub fn locate<'a>(&self, path: &'a str) -> Option<(usize, &'static Property, Option<&'a str>)> {
        let (name, component) = path
            .split_once(':')
            .map_or((path, None), |it| (it.0, Some(it.1)));
        self.find(name).map(|(index, it)| (index, it, component))
    }

    /// The present value of each field that a design holds only the start of.
    pub fn starting_values(&self) -> Vec<(&'static str, Value)> {
        let played = self
            .properties()
            .filter(|it| it.1.templated == Templated::AtStart);
        played
            .filter_map(|(index, it)| Some((it.name, self.field(index)?.get())))
            .collect()
    }

    /// The device, if it is of this kind.
    pub fn of_kind<D: Device>(&self) -> Option<&Fitted<D>> {
        (self as &dyn Any).downcast_ref()
    }

    /// The same, to change.
    pub fn of_kind_mut<D: Device>(&mut self) -> Option<&mut Fitted<D>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl<D: Device> AnyDevice for Fitted<D> {
    fn class(&self) -> &'static str {
        D::CLASS
    }

    fn is_placed(&self) -> bool {
        D::PLACED
    }

    fn fitting(&self) -> &Fitting {
        &self.fitting
    }

    fn fitting_mut(&mut self) -> &mut Fitting {
        &mut self.fitting
    }

    fn switched(&self) -> Switches {
        self.device.switches()
    }

    fn is_working(&self) -> bool {
        Fitted::is_working(self)
    }

    fn ignores(&self, name: &str) -> bool {
        self.device.ignores(name)
    }

    fn piloted(&mut self) -> Option<&mut bool> {
        self.device.piloted()
    }

    fn property(&self, index: usize) -> Option<&'static Property> {
        D::property(index)
    }

    fn field(&self, index: usize) -> Option<&dyn Field> {
        self.device.field(index)
    }

    fn field_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
        self.device.field_mut(index)
    }

    fn changed(&mut self, name: &str, events: &mut Vec<Event>) {
        self.device.constrain();
        D::changed(self, name, events);
    }

    fn consequences(&self) -> Consequences {
        D::affects
    }

    fn pushes(&self) -> bool {
        D::PUSHES
    }

    fn constrain(&mut self) {
        self.device.constrain();
    }

    fn loaded(&mut self) {
        self.device.constrain();
        self.device.loaded();
    }

    fn receive(&mut self, name: &str, value: &Value, quietly: bool) -> bool {
        D::receive(self, name, value, quietly)
    }

    fn duplicate(&self) -> Box<dyn AnyDevice> {
        Box::new(self.clone())
    }

    fn read(&self, index: usize) -> Value {
        let shown = D::property(index).and_then(|it| self.device.shown(it.name));
        let held = || self.device.field(index).map_or(Value::Other, Field::get);
        shown.unwrap_or_else(held)
    }

    fn store(&mut self, index: usize, value: Value) -> Option<&'static str> {
        let (property, field) = D::property(index).zip(self.device.field_mut(index))?;
        if let Some(originals) = &mut self.fitting.originals
            && property.saved == Saved::IfChanged
            && originals.iter().all(|known| known.index != index)
        {
            let (designed, set_up) = (field.get(), field.get());
            originals.push(Original {
                index,
                designed,
                set_up,
            });
        }
        field.store(value);
        Some(property.name)
    }

    fn board(self: Box<Self>, ship: &mut Ship) {
        ship.stow(*self);
    }

    fn disembark(&mut self, ship: &mut Ship) {
        D::left(self, ship);
    }
}
