package draw

import (
	"math"
	"math/cmplx"
)

func times(p Point, factor float64) Point { return complex(real(p)*factor, imag(p)*factor) }
func dot(p, q Point) float64              { return real(p)*real(q) + imag(p)*imag(q) }
func cross(p, q Point) float64            { return real(p)*imag(q) - imag(p)*real(q) }

// tiny keeps divisions finite where points coincide.
const tiny = 1e-9

func length(p Point) float64 { return math.Sqrt(dot(p, p)) + tiny }
func unit(p Point) Point     { return times(p, 1/length(p)) }

// fromSegment returns the way to p from the nearest point between a and b.
func fromSegment(p, a, b Point) Point {
	along := dot(p-a, b-a) / (dot(b-a, b-a) + tiny)
	return p - a - times(b-a, max(0, min(1, along)))
}

func crosses(a, b, c, d Point) bool {
	return cross(b-a, c-a)*cross(b-a, d-a) < -tiny && cross(d-c, a-c)*cross(d-c, b-c) < -tiny
}

// bounds returns the top left corner and the size of the least box around some points.
func bounds(points []Point) (corner, size Point) {
	if len(points) == 0 {
		return 0, 0
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low = complex(min(real(low), real(p)), min(imag(low), imag(p)))
		high = complex(max(real(high), real(p)), max(imag(high), imag(p)))
	}
	return low, high - low
}

// corner returns the i-th corner of a regular polygon on the unit circle.
func corner(i, corners int) Point { return cmplx.Rect(1, 2*math.Pi*float64(i)/float64(corners)) }

// upright turns a drawing so that, as far as it can be, it is its own mirror image, has level
// and vertical edges, is wide rather than tall, and stands on its broad end.
func (s *shape) upright(points []Point) []Point {
	best, bestMerit := points, math.Inf(-1)
	for u := range points {
		for v := range points {
			if u == v {
				continue
			}
			turned, turn := make([]Point, len(points)), cmplx.Conj(unit(points[v]-points[u]))
			for i, p := range points {
				turned[i] = p * turn
			}
			if merit := s.poise(turned); merit > bestMerit+1e-3 {
				best, bestMerit = turned, merit
			}
		}
	}
	return best
}

func (s *shape) poise(points []Point) float64 {
	const near = 0.02
	corner, size := bounds(points)
	centre, extent := corner+size/2, length(size)
	merit := 2 * (real(size) - imag(size)) / extent
	for _, p := range points {
		merit += 2 * imag(p-centre) / extent / float64(len(points))
		for _, q := range points {
			if length(cmplx.Conj(p-centre)+q-centre) < near*extent {
				merit += 3 / float64(len(points))
				break
			}
		}
	}
	for _, e := range s.edges {
		if way := unit(points[e.To] - points[e.From]); math.Abs(real(way)*imag(way)) < near {
			merit += 2 / float64(len(s.edges))
		}
	}
	return merit
}
