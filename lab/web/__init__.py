"""The pages. Routes stay thin: rules live in the layers below."""
