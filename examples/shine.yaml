Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - Name: Normals
    Format: Float32
    Stride: 12
    Data: [0, 0, 1,   0, 3, 4,   0, 4, 3,   3, 0, 4,
           4, 0, 3,   0, 4, -3,  1, 0, 0,   0, 0, 2]
  - {Name: Light, Format: Float32, Data: [0, 0, 1, 2.5]}
  - {Name: Shine, Format: Float32, Stride: 4, FillSize: 32}
  - {Name: Wanted, Format: Float32, Data: [1.125, 0.6974, 0.4039, 0.6974, 0.4039, 0.125, 0.125, 1.125]}
DescriptorSets:
  - Resources:
      - {Name: Normals, Kind: StructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Light, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Shine, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
  - {Result: Highlights, Rule: BufferFloatEpsilon, Epsilon: 0.001, Actual: Shine, Expected: Wanted}
