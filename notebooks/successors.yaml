# "Summary" marks numbers seen in a third party's public summary of a paper's tables.
paper: After QB-Norm
notebooks:
  17_qbnorm_successors:
    minutes: {standard: 1.1, quick: 0.5}
    profiles:
      quick: {seeds: 1}
      benchmarks:
        seeds: 1
        task_names: [
          clip4clip-msrvtt-t2v, clip4clip-msrvtt-v2t, clip4clip-didemo-t2v, clip4clip-didemo-v2t,
          cap4video-msrvtt-t2v, cap4video-msrvtt-v2t, cap4video-titles, videoclip-t2v,
          videoclip-v2t, clip-coco-t2i, clip-coco-i2t, flickr8k-t2i, flickr8k-i2t, zappos,
        ]
      smoke: {seeds: 1, task_names: [siglip-i2t, dinov2-i2i], timed_items: 300}
    claims:
      auto-beats-dis:
        statement: nearfar's default, auto, gains more than DIS.
        published: No published number
        source: nearfar's own claim
        setting: &tasks The mean over eight default tasks (or fourteen public ones), with training banks and default settings
        measure: Gain in R@1
        first: auto
        second: DIS
      nnn-gains:
        statement: NNN improves retrieval.
        published: R@1 37.53 against 30.43
        source: Chowdhury et al. 2024, summary; CLIP on COCO
        setting: *tasks
        measure: Gain in R@1
        first: NNN
        second: no normalisation
      gallery-bank-adds:
        statement: A bank of gallery-like items adds to the gain of IS.
        published: R@1 37.93 against 35.15
        source: Wang et al. 2023, summary; CLIP on COCO
        setting: *tasks
        measure: Gain in R@1
        first: DualIS
        second: IS
      moments-suffices:
        statement: The bank's mean and covariance do no worse than NNN.
        published: No published number
        source: nearfar's own claim
        setting: *tasks
        measure: Gain in R@1
        first: moments
        second: NNN
        margin: 0.5
  18_qbnorm_million:
    minutes: {standard: 0.2, quick: 0.1}
    profiles:
      quick: {seeds: 1, items: 200000}
      smoke: {seeds: 1, items: 20000, bank_size: 2000}
    claims:
      gain-survives:
        statement: The gain survives in an approximate, quantised index.
        published: No published number
        source: nearfar's own claim
        setting: &index DINOv2, from OpenMoji to Twemoji, in three of eight lists of 8-bit codes
        measure: R@1
        first: the index under auto
        second: the plain index
      index-loses-little:
        statement: That index is no worse than the exact normalised search.
        published: No published number
        source: nearfar's own claim
        setting: *index
        measure: R@1 under auto
        first: the index
        second: the exact search
        margin: 1
