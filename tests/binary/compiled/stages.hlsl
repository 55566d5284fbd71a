struct Point { float4 position : SV_Position; float2 uv[2] : TEXCOORD0; };
struct Factors { float edges[2] : SV_TessFactor; float bend : BEND; };
struct Face { uint layer : SV_RenderTargetArrayIndex; bool culled : SV_CullPrimitive; };
struct Shade { float level : SHADE; };
groupshared float lift[4];

Factors factors(InputPatch<Point, 2> points, uint view : SV_ViewID) {
  Factors made = { { points[0].uv[0].x, view }, points[1].position.w };
  return made;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc("factors")]
Point hull(InputPatch<Point, 2> points, uint index : SV_OutputControlPointID) { return points[index]; }

[domain("isoline")]
float4 domain(Factors given, float2 at : SV_DomainLocation, const OutputPatch<Point, 2> points) : SV_Position {
  return points[0].position * at.x + given.bend + points[1].uv[uint(at.y)].x;
}

[maxvertexcount(2)]
void geometry(line Point ends[2], inout PointStream<Point> first, inout PointStream<Shade> second) {
  Shade shade = { ends[1].uv[1].y };
  first.Append(ends[0]);
  second.Append(shade);
}

[numthreads(4, 1, 1)] [outputtopology("triangle")]
void mesh(uint thread : SV_GroupIndex, uint view : SV_ViewID, out vertices Point points[3],
          out indices uint3 corners[1], out primitives Face faces[1]) {
  SetMeshOutputCounts(3, 1);
  lift[thread] = view;
  GroupMemoryBarrierWithGroupSync();
  points[thread] = (Point)lift[1];
  corners[0] = uint3(0, 1, 2);
  faces[0] = (Face)view;
}
