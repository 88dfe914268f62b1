mod formats;
mod layouts;
mod state;
