return require("brains.tactician") {}
