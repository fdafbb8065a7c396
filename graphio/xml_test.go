package graphio

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

// FuzzXMLScanner compares the scanner's own cutting of plain tokens with the decoder alone.
func FuzzXMLScanner(f *testing.F) {
	for _, seed := range []string{
		"<a x=\"1\"  y:z=\"\" >t\r\n<b/><c d='&lt;' />&amp;<!-- <e> --><![CDATA[<f>]]></a >", "<a b=\"c\"d=\"e\"/>", "<a>]]></a>", "<a/ >", "<a b=\"/\">x</a>", "<a:b:c/>", "<a b='é\"'>\uffff'</a>",
		"<a\n\tb='&amp;x&#233;' c=\"&#x1F600;&quot;\"\r\n/>", "<a>&lt;&gt;&apos;&#10;&#13;y</a>", "<a>&#0;</a>", "<a>&#xD800;</a>", "<a>&#xFFFE;</a>",
		"<a>&#X41;</a>", "<a>&#1114112;</a>", "<a>&#4x;</a>", "<a b='&amp'/>", "<a>&#;</a>", "<a>&nbsp;</a>", "<a>]]&gt;</a>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "<?xml") || strings.Count(text, "<") > maxNesting {
			return
		}
		var want, got bytes.Buffer
		decoder := xml.NewDecoder(strings.NewReader(text))
		token, err := decoder.RawToken()
		for ; err == nil; token, err = decoder.RawToken() {
			switch token := token.(type) {
			case xml.StartElement:
				fmt.Fprintf(&want, "<%s", fullName(token.Name))
				for _, a := range token.Attr {
					fmt.Fprintf(&want, " %s=%s", fullName(a.Name), a.Value)
				}
			case xml.EndElement:
				fmt.Fprintf(&want, "</%s", fullName(token.Name))
			case xml.CharData:
				want.Write(token)
			}
		}
		lines := newLines(strings.NewReader(text))
		lines.extend()
		s, scanErr := newXMLScanner(lines)
		for scanErr == nil {
			if scanErr = s.next(); scanErr != nil || s.kind == xmlEOF {
				break
			}
			switch s.kind {
			case xmlStart:
				fmt.Fprintf(&got, "<%s", s.name)
				for _, a := range s.attributes {
					fmt.Fprintf(&got, " %s=%s", a.name, a.value)
				}
			case xmlEnd:
				fmt.Fprintf(&got, "</%s", s.name)
			default:
				got.Write(s.text)
			}
		}
		unbroken := strings.NewReplacer("\r", "", "\n", "").Replace
		switch got, want := unbroken(got.String()), unbroken(want.String()); {
		case !errors.Is(err, io.EOF) && scanErr == nil:
			t.Fatalf("the scanner missed: %v", err)
		case errors.Is(err, io.EOF) && (!strings.HasPrefix(want, got) || scanErr == nil && got != want):
			t.Fatalf("scanned %q, decoded %q", got, want)
		}
	})
}
