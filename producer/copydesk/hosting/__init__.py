"""Running copydesk on a machine: `up` and its children, Flower, nodes and `doctor`."""
