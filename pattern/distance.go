package pattern

import "math"

// Infinite is the eccentricity of every vertex of a disconnected pattern.
const Infinite = math.MaxInt32

// Eccentricity returns the distance from v to the farthest vertex, ignoring direction.
// A copy of p in which v lies on a host vertex is within that distance of it.
func (p Pattern) Eccentricity(v int) int {
	adjacent := p.Skeleton().out
	distance := 0
	for ball := SetOf(v); ball != p.Vertices(); distance++ {
		wider := ball | adjacent.image(ball)
		if wider == ball {
			return Infinite
		}
		ball = wider
	}
	return distance
}

// KeyVertex returns the vertex around which p is best localised: the first of those
// with the highest degree among those with the least eccentricity.
func (p Pattern) KeyVertex() int {
	key := 0
	for v := range p.NumVertices() {
		farther := p.Eccentricity(v) - p.Eccentricity(key)
		if farther < 0 || farther == 0 && p.Neighbors(v).Len() > p.Neighbors(key).Len() {
			key = v
		}
	}
	return key
}

// Radius returns the least eccentricity, which is that of [Pattern.KeyVertex].
func (p Pattern) Radius() int { return p.Eccentricity(p.KeyVertex()) }
