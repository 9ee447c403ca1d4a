"""The lab's experiments on real applications."""
