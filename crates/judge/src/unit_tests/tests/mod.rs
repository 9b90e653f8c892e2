mod cases;
mod outcomes;
