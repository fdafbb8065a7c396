package canon

// ClassesWithMask is Classes with hashes cut short, so that they collide.
var ClassesWithMask = classes
