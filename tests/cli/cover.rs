//! `quadrille cover`.
