"""The scenes, which draw an activity and pass it input, and the stage that runs them."""
