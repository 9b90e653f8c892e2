mod formats;
mod outcomes;
