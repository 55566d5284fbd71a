Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Mips, Format: Float32, Data: [1, 2, 3, 4, 10], OutputProps: {Width: 2, Height: 2, Depth: 1, MipLevels: 2}}
  - {Name: Rows, Format: Float32, Data: [1, 2, 3, 4, 5, 6], OutputProps: {Width: 2, Height: 1, Depth: 3}}
  - {Name: Samples, Format: UNorm8, Data: [0, 255], OutputProps: {Width: 1, Height: 1, Depth: 1, MipLevels: 2}}
  - {Name: Counts, Format: UInt16, FillSize: 4, OutputProps: {Width: 2, Height: 1, Depth: 1}}
  - {Name: Out, Format: Float32, Channels: 4, FillSize: 96}
Samplers:
  - {Name: Smooth, MipFilter: Linear}
  - {Name: Nearer, Kind: SamplerComparison, ComparisonOp: Less}
DescriptorSets:
  - Resources:
      - {Name: Mips, Kind: Texture2D, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Rows, Kind: Texture1DArray, DirectXBinding: {Register: 1, Space: 0}}
      - {Name: Samples, Kind: Texture2DMS, DirectXBinding: {Register: 2, Space: 0}}
      - {Name: Smooth, Kind: Sampler, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Nearer, Kind: Sampler, DirectXBinding: {Register: 1, Space: 0}}
      - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Counts, Kind: RWTexture2D, HeapIndex: 3}
