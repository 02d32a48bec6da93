//===- ModelsTest.cpp - Size arithmetic of real networks ------------------===//
//
// Twenty-five things that the engine must decide, each from a model that needs
// it.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

using namespace shapewright::sym;

using Models = SymbolicTest;

TEST_F(Models, DilatedSameConvolution) {
  EXPECT_EQ(expr("h + 2*d*p - (2*d*p + 1) + 1"), expr("h"));
}

TEST_F(Models, ResNetShortcut) {
  Expr h = expr("h");
  EXPECT_EQ(conv(h, 3, 2, 1), conv(h, 1, 2, 0));
  EXPECT_EQ(conv(h, 7, 2, 3), ceilDiv(h, 2));
}

TEST_F(Models, ResNetTrunk) {
  Expr h = conv(expr("h"), 7, 2, 3);
  for (int stage = 0; stage < 4; ++stage)
    h = conv(h, 3, 2, 1);
  EXPECT_EQ(h.str(), "(h + 31)//32");
}

TEST_F(Models, Vgg) {
  Expr h = expr("h");
  for (int stage = 0; stage < 5; ++stage)
    h = max(conv(h, 2, 2, 0), 0);
  EXPECT_EQ(h.str(), "h//32");
}

TEST_F(Models, Wav2Vec2) {
  Expr l = max(conv(expr("l"), 10, 5, 0), 0);
  for (int64_t kernel : {3, 3, 3, 3, 2, 2})
    l = max(conv(l, kernel, 2, 0), 0);
  EXPECT_EQ(simplified(l), "max((l - 80)//320, 0)");
  assume("l >= 400");
  EXPECT_EQ(simplified(l), "(l - 80)//320");
  EXPECT_TRUE(facts.proves(ge(l, 1)));
}

TEST_F(Models, WhisperAndVggHead) {
  EXPECT_EQ(simplified(eq(conv(expr("t"), 3, 2, 1), 1500)),
            "t >= 2999 and t <= 3000");
  assume("(h//32)*(w//32) == 49");
  EXPECT_TRUE(isUnknown("h == 224"));
  EXPECT_TRUE(proves("h >= 32"));
}

TEST_F(Models, CeilingSpellings) {
  EXPECT_EQ(expr("(n + 7)//8"), expr("-((-n)//8)"));
  EXPECT_EQ(expr("(n + 7)//8"), expr("(n - 1)//8 + 1"));
}

TEST_F(Models, SamePadding) {
  assume("h >= 1");
  Expr h = expr("h");
  for (auto [k, s] : {std::pair(3, 2), {1, 2}, {2, 3}}) {
    Expr pad = max((ceilDiv(h, s) - 1) * s + k - h, 0);
    EXPECT_TRUE(facts.provesEqual(conv(h + pad, k, s, 0), ceilDiv(h, s)));
    EXPECT_EQ(facts.simplify(conv(h + pad, k, s, 0)), ceilDiv(h, s));
  }
}

TEST_F(Models, SwinPadding) {
  Expr padded = expr("h + (7 - h % 7) % 7");
  EXPECT_EQ(padded.str(), "7*((h + 6)//7)");
  EXPECT_EQ(mod(padded, 7), Expr(0));
}

TEST_F(Models, SymbolicBlock) {
  assume("b >= 1");
  Expr n = expr("n"), b = expr("b");
  EXPECT_TRUE(facts.proves(le(n, b * ceilDiv(n, b))));
  EXPECT_TRUE(facts.proves(le(b * ceilDiv(n, b), n + b - 1)));
  EXPECT_TRUE(facts.provesEqual(ceilDiv(n, b), -floorDiv(-n, b)));
}

TEST_F(Models, InferredReshapeSize) {
  EXPECT_EQ(expr("768*b*t//(64*12*b)"), expr("t"));
  EXPECT_EQ(expr("b*(p + t)*h*d//(b*(p + t)*h)"), expr("d"));
}

TEST_F(Models, GroupedQueryHeads) {
  assume("hk >= 1 and hq % hk == 0");
  EXPECT_EQ(size("hk*(hq//hk)"), "hq");
  EXPECT_TRUE(proves("b*hk*(hq//hk)*64 == b*hq*64"));
}

TEST_F(Models, VitGrid) {
  assume("h >= 16");
  EXPECT_EQ(size("((h//16)*(w//16) + 1 - 1)//(h//16)"), "w//16");
}

TEST_F(Models, EmptyTensors) {
  EXPECT_EQ(condition("n*c == m*c"), "n == m or c == 0");
  assume("n*c == m*c");
  EXPECT_TRUE(isUnknown("n == m"));
  EXPECT_TRUE(proves("n*c == m*c"));
  assume("c >= 1");
  EXPECT_EQ(size("m"), "n");
}

TEST_F(Models, PixelUnshuffle) {
  assume("c >= 1 and h >= 1 and w >= 1");
  EXPECT_EQ(condition("c*h*w == 4*c*(h//2)*(w//2)"),
            "h % 2 == 0 and w % 2 == 0");
  assume("h % 2 == 0 and w % 2 == 0");
  EXPECT_TRUE(proves("c*h*w == 4*c*(h//2)*(w//2)"));
}

TEST_F(Models, CacheConcatenateThenSlice) {
  EXPECT_EQ(expr("p + t - min(p, p + t)"), expr("t"));
}

TEST_F(Models, SlidingCache) {
  EXPECT_EQ(expr("min(min(p, w) + t, w)"), expr("min(p + t, w)"));
  EXPECT_EQ(size("max(p + t - w, 0) + min(p + t, w)"), "p + t");
}

TEST_F(Models, DecodeLoop) {
  assume("p + n <= m");
  EXPECT_TRUE(isUnknown("p + t + 1 <= m"));
  assume("t < n");
  EXPECT_TRUE(proves("p + t + 1 <= m"));
}

TEST_F(Models, PagedCache) {
  EXPECT_TRUE(proves("(l + 15)//16 <= (l + 16)//16 <= (l + 15)//16 + 1"));
}

TEST_F(Models, FourLevelUNet) {
  const char *joins = "2*(h//2) == h and 2*(h//4) == h//2 and "
                      "2*(h//8) == h//4 and 2*(h//16) == h//8";
  EXPECT_EQ(condition(joins), "h % 16 == 0");
  assume("h % 16 == 0");
  EXPECT_TRUE(proves(joins));
}

TEST_F(Models, FeaturePyramid) {
  const char *joins = "2*((h + 31)//32) == (h + 15)//16 and "
                      "2*((h + 15)//16) == (h + 7)//8";
  EXPECT_EQ(condition(joins), "h % 32 == 0 or h % 32 >= 25");
  assume("h % 32 == 0 or h % 32 >= 25");
  EXPECT_TRUE(proves(joins));
}

TEST_F(Models, UpsampleCropAndCentrePad) {
  EXPECT_TRUE(proves("0 <= 2*((h + 1)//2) - h <= 1"));
  EXPECT_EQ(size("d//2 + (d + 1)//2"), "d");
}

TEST_F(Models, AudioFrames) {
  assume("l >= 400");
  Expr l = expr("l"), n = conv(l, 400, 160, 0);
  EXPECT_TRUE(facts.proves(le(160 * (n - 1) + 400, l) && lt(l, 160 * n + 400)));
}

TEST_F(Models, SwinWindows) {
  Expr b = expr("b"), hp = expr("h + (7 - h % 7) % 7"),
       wp = expr("w + (7 - w % 7) % 7");
  Expr windows = b * floorDiv(hp, 7) * floorDiv(wp, 7);
  EXPECT_EQ(49 * windows, b * hp * wp);
  EXPECT_EQ(floorDiv(windows, floorDiv(hp * wp, 49)), b);
}

TEST_F(Models, MaskBroadcast) {
  Expr a = expr("a"), b = expr("b");
  EXPECT_EQ(broadcast(broadcast(a, b), a), broadcast(a, b));
  EXPECT_EQ(broadcast(expr("s + 2"), b), expr("s + 2"));
  assume("a == b or a == 1 or b == 1");
  EXPECT_EQ(facts.prove(eq(broadcast(a, b), max(a, b))), Truth::Unknown);
}
