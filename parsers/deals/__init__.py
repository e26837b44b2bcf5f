"""Where tables and notebooks meet: deals whose cells are text become deal tables."""
