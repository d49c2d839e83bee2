return require("missions.school").contest("HRP")
