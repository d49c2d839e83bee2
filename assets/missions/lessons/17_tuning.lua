return require("missions.school").contest("Guard")
